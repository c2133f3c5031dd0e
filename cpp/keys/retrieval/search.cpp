#include <algorithm>
#include <map>
#include <memory>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "keys/analysis/analysis.hpp"
#include "keys/leverage.hpp"
#include "keys/retrieval/passes.hpp"
#include "keys/similarity_kernel.hpp"

namespace mm {
namespace {

constexpr int kRowsForLength = 256;

/// Powers of two and, from 24 on, the widths halfway between: those that people cut to.
std::vector<int> narrower_dims(int dim) {
  std::vector<int> dims;
  for (int size = 2; size < dim; size *= 2) {
    dims.push_back(size);
    if (size >= 16 && 3 * size / 2 < dim) dims.push_back(3 * size / 2);
  }
  return dims;
}

GivenRows first_columns(const GivenRows& whole, int dim) {
  return {1.0 * dim, 1.0 * dim * whole.count(),
          [&whole, dim](std::span<const int> rows, std::span<float> into) {
            const FloatMatrix wide = whole.at(rows);
            for (int row = 0; row < wide.rows(); ++row)
              std::copy_n(&wide(row, 0), dim, &into[row * dim]);
          }};
}

Matrix first_few(const GivenRows& given, const std::vector<int>& rows) {
  return given.at(std::span(rows).first(std::min<size_t>(kRowsForLength, rows.size())))
      .cast<double>();
}

/// One text that is embedded twice differs by rounding at most.
constexpr double kSameDirection = 0.99;

class Searching : public Analysing {
 public:
  Searching(const GivenRows& keys, GivenRows queries, Judgements judgements,
            const AnalysisSettings& settings)
      : Analysing(keys, settings),
        queries_(std::move(queries)),
        judgements_(std::move(judgements)) {
    check_range("the queries' dim", queries_.dim, keys.dim, keys.dim);
    judgements_.check(queries_.count(), keys.count());
  }

 private:
  void check_queries() override {
    each_slice(*this, glances(queries_.count(), queries_.dim), [this](Slice part) {
      send({.here = true}, fingerprints, queries_.at(part), part.from, "queries")
          .then([this](const std::vector<int>& more) {
            hashes_.insert(hashes_.end(), more.begin(), more.end());
          });
    });
  }

  [[nodiscard]] double query_work(Round round, int count) const override {
    const int dim = result.dim;
    const int queries = queries_.count();
    const double stores =
        treatment_work(queries, dim, setup_.whiten) + queried_stores_work(count, queries, dim);
    if (round == Round::kDistinct) return stores;
    const double ranking = ranking_work({dim}) + (2 * ranking_work(narrower_dims(dim)));
    const int mapped = count + queries + (setup_.whiten ? 0 : count);
    return stores + (ranking * count * queries) + work::eigenvectors(dim) +
           (mapped * work::product(dim));
  }

  void ask_queries(Round round) override {
    if (judgements_.own.empty()) find_own_keys();
    then([this, round] { match(round); });
    if (round == Round::kAll) {
      then([this] { score(); });
      then([this] { score_by_dim(); });
    }
  }

  void read_stores() override {
    const auto rank = static_cast<int>((spectrum_.array() > 0).count());
    add_queried_stores(*this, matched_, setup_.sharpness, rank, queried_stores_.emplace());
  }

  /// Without ids to go by, a query's own key is one that holds the very same numbers. That must be
  /// the rule among the queries: a few such keys are wrong answers that happen to match.
  void find_own_keys() {
    judgements_.own.assign(queries_.count(), -1);
    const auto by_hash = std::make_shared<std::multimap<int, int>>();
    for (int query = 0; const int hash : hashes_) by_hash->emplace(hash, query++);
    const auto count = static_cast<int>(survey_.distinct.size());
    each_slice(*this, glances(count, keys_.dim), [this, by_hash](Slice part) {
      for (const int row : part.of(survey_.distinct)) {
        for (auto [at, end] = by_hash->equal_range(survey_.hashes[row]); at != end; ++at) {
          const int query = at->second;
          const auto copies = [&](int key) { return key >= 0 && survey_.originals[key] == row; };
          const auto answers = judgements_.answers_of(query);
          if (std::none_of(answers.begin(), answers.end(), copies) &&
              keys_.at(Slice{row, row + 1}) == queries_.at(Slice{query, query + 1})) {
            judgements_.own[query] = row;
          }
        }
      }
    });
    then([this] {
      std::vector<int>& own = judgements_.own;
      if (2 * std::count(own.begin(), own.end(), -1) >= queries_.count())
        own.assign(own.size(), -1);
    });
  }

  /// A query with no direction is left out, and so is one whose answers all were.
  void match(Round round) {
    place_of_row_.assign(keys_.count(), -1);
    for (int place = 0; const int row : unit_.rows) place_of_row_[row] = place++;
    for (int row = 0; round == Round::kDistinct && row < keys_.count(); ++row) {
      place_of_row_[row] = place_of_row_[survey_.originals[row]];
    }
    usable_.clear();
    unanswerable_ = 0;
    for (int query = 0; query < queries_.count(); ++query) {
      if (hashes_[query] == 0) continue;
      const Judged judged = judgements_.of(query, place_of_row_);
      if (!judged.answers.empty()) usable_.push_back(query);
      if (judged.relevant == 0 && judgements_.judges(query)) ++unanswerable_;
    }
    add_unit_rows(*this, queries_, usable_, unit_.treatment, unit_queries_);
    then([this] {
      if (unit_queries_.rows.empty()) {
        throw std::invalid_argument(
            "no query can be scored: each is zero, or has no answer among the keys that is not");
      }
      judged_.clear();
      each(static_cast<int>(unit_queries_.rows.size()), [this](int i) {
        const float* query = &unit_queries_.vectors(i, 0);
        Judged& judged = judged_.emplace_back(judgements_.of(unit_queries_.rows[i], place_of_row_));
        judged.put_nearest_first(query, unit_.vectors);
        if (judgements_.numbered && judged.own >= 0 &&
            exact_dot(query, &unit_.vectors(judged.own, 0), unit_.dim()) < kSameDirection) {
          judged.own = -1;
        }
      });
    });
  }

  void score() {
    if (unit_.treatment.mean) {
      result.relative_length =
          relative_length(first_few(queries_, unit_queries_.rows), first_few(keys_, unit_.rows));
    }
    add_ranking(*this, matched_, {result.dim}, [this](const std::vector<Standings>& blocks) {
      Unusual& unusual = result.unusual_queries;
      for (int query = 0; query < queries_.count(); ++query)
        unusual.unjudged += judgements_.judges(query) ? 0 : 1;
      for (const Judged& judged : judged_) unusual.own_keys += judged.own >= 0 ? 1 : 0;
      unusual.unanswerable = unanswerable_;
      unusual.lost = queries_.count() - matched_.query_count() - unanswerable_ - unusual.unjudged;
      result.retrieval = {score_search(blocks, judged_, unanswerable_),
                          matched_.query_count() + unanswerable_,
                          worst_confusions(blocks, setup_.pairs),
                          {}};
      for (Confusion& confusion : result.retrieval->confused) {
        confusion.query = unit_queries_.rows[confusion.query];
      }
      publish();
    });
  }

  /// The prepared keys' own coordinates serve one method: truncation or, once whitening has turned
  /// them into principal directions, PCA. The other needs the given rows again.
  void score_by_dim() {
    const std::vector<int> dims = narrower_dims(result.dim);
    const SearchScores whole = *result.retrieval;
    for (const int dim : dims) result.retrieval->by_dim.push_back({dim, {}, {}});
    result.retrieval->by_dim.push_back({result.dim, whole, whole});
    if (dims.empty()) return;
    if (setup_.whiten) {
      rank_into(matched_, dims, 0, &ScoresAtDim::pca);
      for (int at = 0; const int dim : dims) {
        remap(dim, whitening_map);
        rank_into(remapped_, {dim}, at++, &ScoresAtDim::truncation);
      }
    } else {
      rank_into(matched_, dims, 0, &ScoresAtDim::truncation);
      add_scatter(*this, keys_, unit_.rows, unit_.treatment.mean, unit_.scatter);
      remap(result.dim, principal_map);
      rank_into(remapped_, dims, 0, &ScoresAtDim::pca);
    }
    then([this] { other_keys_ = other_queries_ = {}; });
  }

  void rank_into(const Matched& matched, const std::vector<int>& dims, int first,
                 SearchScores ScoresAtDim::* method) {
    then([=, this, &matched] {
      add_ranking(*this, matched, dims, [this, method, at = first](const auto& blocks) mutable {
        result.retrieval->by_dim[at++].*method = score_search(blocks, judged_, unanswerable_);
      });
    });
  }

  /// Fills `remapped_` from the first `dim` coordinates, under a map that is fitted to their
  /// scatter.
  void remap(int dim, Matrix (*fit)(const Matrix&)) {
    then([=, this] {
      cut_keys_ = first_columns(keys_, dim);
      cut_queries_ = first_columns(queries_, dim);
      if (unit_.treatment.mean) other_treatment_.mean = unit_.treatment.mean->head(dim);
      send(cost_of(work::eigenvectors(dim)), fit, unit_.scatter.topLeftCorner(dim, dim))
          .into(other_treatment_.map.emplace());
    });
    then([this] {
      add_unit_rows(*this, cut_keys_, unit_.rows, other_treatment_, other_keys_, true);
      add_unit_rows(*this, cut_queries_, unit_queries_.rows, other_treatment_, other_queries_,
                    true);
    });
  }

  GivenRows queries_;
  Judgements judgements_;
  std::vector<int> hashes_;  ///< Of the queries. It is 0 for a row of zeros.
  std::vector<int> usable_;
  NumberedRows unit_queries_;
  std::vector<int> place_of_row_;
  std::vector<Judged> judged_;  ///< For each of the unit queries.
  int unanswerable_ = 0;
  Matched matched_{unit_, unit_queries_, judged_};

  GivenRows cut_keys_, cut_queries_;
  Treatment other_treatment_;
  NumberedRows other_keys_, other_queries_;
  Matched remapped_{other_keys_, other_queries_, judged_};
};

}  // namespace

Started<Analysis> start_search(const GivenRows& keys, const GivenRows& queries,
                               const Judgements& judgements, const AnalysisSettings& settings) {
  return std::make_shared<Searching>(keys, queries, judgements, settings);
}

}  // namespace mm
