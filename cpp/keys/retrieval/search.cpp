#include <algorithm>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "keys/analysis/analysis.hpp"
#include "keys/leverage.hpp"
#include "keys/retrieval/passes.hpp"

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

class Searching : public Analysing {
 public:
  Searching(const GivenRows& keys, GivenRows queries, std::vector<int> answers,
            const AnalysisSettings& settings)
      : Analysing(keys, settings), queries_(std::move(queries)), answers_(std::move(answers)) {
    check_range("the queries' dim", queries_.dim, keys.dim, keys.dim);
    check_count("the number of answers", answers_.size(), queries_.count());
    for (const int row : answers_) check_whole("an answer", row, 0, keys.count() - 1);
  }

 private:
  void check_queries() override {
    each_slice(*this, slices({queries_.count()}, work::visit(queries_.dim)), [this](Slice part) {
      send({}, fingerprints, queries_.at(part), part.from, "queries")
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
    match(round);
    if (round == Round::kAll) {
      then([this] { score(); });
      then([this] { score_by_dim(); });
    }
    then([this] {
      add_queried_stores(*this, matched_, setup_.sharpness, queried_stores_.emplace());
    });
  }

  /// A query with no direction is left out, and so is one whose answer was.
  void match(Round round) {
    std::vector<int> place_of_row(keys_.count(), -1);
    for (int place = 0; const int row : unit_.rows) place_of_row[row] = place++;
    std::vector<int> sought;
    usable_.clear();
    for (int query = 0; const int row : answers_) {
      sought.push_back(place_of_row[round == Round::kAll ? row : survey_.originals[row]]);
      if (sought.back() >= 0 && hashes_[query] != 0) usable_.push_back(query);
      ++query;
    }
    add_unit_rows(*this, queries_, usable_, unit_.treatment, unit_queries_);
    then([this, sought] {
      places_.clear();
      for (const int query : unit_queries_.rows) places_.push_back(sought[query]);
      if (!places_.empty()) return;
      throw std::invalid_argument("every one of the queries is zero, or seeks a key that is");
    });
  }

  void score() {
    if (unit_.treatment.mean) {
      result.relative_length =
          relative_length(first_few(queries_, unit_queries_.rows), first_few(keys_, unit_.rows));
    }
    add_ranking(*this, matched_, {result.dim}, [this](const std::vector<Standings>& blocks) {
      result.retrieval = {
          score_search(blocks), matched_.query_count(), worst_confusions(blocks, setup_.pairs), {}};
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
        result.retrieval->by_dim[at++].*method = score_search(blocks);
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
  std::vector<int> answers_;
  std::vector<int> hashes_;  ///< Of the queries. It is 0 for a row of zeros.
  std::vector<int> usable_;
  NumberedRows unit_queries_;
  std::vector<int> places_;
  Matched matched_{unit_, unit_queries_, places_};

  GivenRows cut_keys_, cut_queries_;
  Treatment other_treatment_;
  NumberedRows other_keys_, other_queries_;
  Matched remapped_{other_keys_, other_queries_, places_};
};

}  // namespace

Started<Analysis> start_search(const GivenRows& keys, const GivenRows& queries,
                               const std::vector<int>& answers, const AnalysisSettings& settings) {
  return std::make_shared<Searching>(keys, queries, answers, settings);
}

}  // namespace mm
