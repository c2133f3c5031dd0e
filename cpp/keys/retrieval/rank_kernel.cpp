#include "keys/retrieval/rank_kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "checks.hpp"
#include "keys/similarity_kernel.hpp"
#include "sampling/keys.hpp"

namespace mm {
namespace {

double inverse_length(const float* row, int dim) {
  const double square = exact_dot(row, row, dim);
  return square > 0 ? 1 / std::sqrt(square) : 0;
}

/// The leading coordinates of some rows, as directions.
class Leading {
 public:
  Leading(const FloatMatrix& rows, int dim) : rows_(&rows), dim_(dim), inverses_(rows.rows()) {
    for (int i = 0; i < rows.rows(); ++i) inverses_[i] = inverse_length(row(i), dim);
  }

  [[nodiscard]] double cosine(int i, const Leading& other, int j) const {
    return exact_dot(row(i), other.row(j), dim_) * inverses_[i] * other.inverses_[j];
  }

  /// Fills `rounded` from row `first` on.
  void round(int first, int count, QuantisedRows& rounded) const {
    for (int i = 0; i < count; ++i) {
      const auto root = static_cast<float>(std::sqrt(inverses_[first + i] * kPackedLength));
      round_row(row(first + i), dim_, root, rounded, i);
    }
  }

 private:
  [[nodiscard]] const float* row(int i) const { return rows_->data() + (i * rows_->cols()); }

  const FloatMatrix* rows_;
  int dim_;
  std::vector<double> inverses_;  ///< One over each row's length.
};

/// How many of a tile's similarities exceed `bound`.
int count_above(const TileSimilarities& similarities, float bound) {
  Int4 counts{};
  for (int i = 0; i < kTileKeys; i += kLanes) counts -= load4(&similarities[i]) > bound;
  return counts[0] + counts[1] + counts[2] + counts[3];
}

class Ranking {
 public:
  Ranking(const FloatMatrix& queries, const NumberedRows& keys, Standings& standings)
      : dim_(standings.dim),
        queries_(queries, dim_),
        keys_(keys.vectors, dim_),
        key_rows_(&keys.rows),
        standings_(standings) {
    for (RankedAnswer& answer : standings.answers) answer.ahead = 0;
  }

  void run(const std::vector<int>& own) {
    const int query_count = standings_.queries();
    const auto key_count = static_cast<int>(key_rows_->size());
    QuantisedRows asked(dim_, query_count);
    queries_.round(0, query_count, asked);
    QuantisedRows rounded(dim_, kTileKeys);
    PackedKeys tile(kTileKeys, dim_);
    constexpr int kAtOnce = 16;
    alignas(Float4) std::array<TileSimilarities, kAtOnce> similarities{};
    for (int first = 0; first < key_count; first += kTileKeys) {
      const int count = std::min(kTileKeys, key_count - first);
      keys_.round(first, count, rounded);
      tile.set_rows(rounded.from(0, count));
      for (int query = 0; query < query_count; ++query) {
        TileSimilarities& rough = similarities[query % kAtOnce];
        if (query % kAtOnce == 0) {
          tile.compare(asked.from(query, std::min(kAtOnce, query_count - query)), count,
                       rough.data(), kTileKeys);
        }
        std::fill(rough.begin() + count, rough.end(), -2.0F);
        if (own[query] >= first && own[query] < first + count) rough[own[query] - first] = -2;
        const int nearest = standings_.starts[query];
        for (int i = nearest; i < standings_.starts[query + 1]; ++i) {
          if (count_ahead(query, first, rough, standings_.answers[i]) && i == nearest) {
            find_nearest(query, first, rough);
          }
        }
      }
    }
  }

 private:
  /// Gives false if every key is surely behind the answer.
  bool count_ahead(int query, int first, const TileSimilarities& rough, RankedAnswer& answer) {
    const double reach = rounding_reach(answer.similarity, dim_);
    const auto low = static_cast<float>(answer.similarity - reach);
    const auto high = static_cast<float>(answer.similarity + reach);
    const int possible = count_above(rough, low);
    if (possible == 0) return false;
    const int certain = count_above(rough, high);
    answer.ahead += certain;
    for (int key = 0, doubtful = possible - certain; doubtful > 0; key += kLanes) {
      const Float4 four = load4(&rough[key]);
      const Int4 close = (four > low) & (four <= high);
      if ((close[0] | close[1] | close[2] | close[3]) == 0) continue;
      for (int lane = 0; lane < kLanes; ++lane) {
        if (close[lane] == 0) continue;
        --doubtful;
        if (comes_first(query, first + key + lane, answer)) ++answer.ahead;
      }
    }
    return true;
  }

  [[nodiscard]] bool comes_first(int query, int key, const RankedAnswer& answer) const {
    const double lead = queries_.cosine(query, keys_, key) - answer.similarity;
    const int later = (*key_rows_)[key] - answer.row;
    return later != 0 && (lead > 0 || (lead == 0 && later < 0));
  }

  void find_nearest(int query, int first, const TileSimilarities& rough) {
    const double reach = rounding_reach(0, dim_);
    const double top = largest_of(rough.data(), kTileKeys);
    const double least = std::max(standings_.nearest_similarity[query], top - reach) - reach;
    for (int key = 0; top > least && key < kTileKeys; ++key) {
      if (rough[key] <= least) continue;
      offer_nearest(standings_, query, (*key_rows_)[first + key],
                    queries_.cosine(query, keys_, first + key));
    }
  }

  int dim_;
  Leading queries_;
  Leading keys_;
  const std::vector<int>* key_rows_;
  Standings& standings_;
};

}  // namespace

void offer_nearest(Standings& standings, int query, int row, double similarity) {
  const double lead = similarity - standings.nearest_similarity[query];
  if (lead > 0 || (lead == 0 && row < standings.nearest[query])) {
    standings.nearest[query] = row;
    standings.nearest_similarity[query] = similarity;
  }
}

void enter_query(Standings& standings, const float* query, const Judged& judged,
                 const NumberedRows& keys) {
  const int dim = standings.dim;
  const double inverse = inverse_length(query, dim);
  std::vector<RankedAnswer>& answers = standings.answers;
  const int start = standings.starts.back();
  for (const auto& [place, grade] : judged.answers) {
    const float* key = &keys.vectors(place, 0);
    const RankedAnswer one = {
        keys.rows[place], exact_dot(query, key, dim) * inverse * inverse_length(key, dim), grade};
    answers.insert(std::find_if(answers.begin() + start, answers.end(),
                                [&](const RankedAnswer& other) {
                                  return std::pair(one.similarity, other.row) >
                                         std::pair(other.similarity, one.row);
                                }),
                   one);
    if (static_cast<int>(answers.size()) > start + kScoredRanks) answers.pop_back();
  }
  standings.starts.push_back(static_cast<int>(answers.size()));
  standings.nearest.push_back(answers[start].row);
  standings.nearest_similarity.push_back(answers[start].similarity);
}

std::vector<Standings> rank_answers(const FloatMatrix& queries, const std::vector<int>& own,
                                    const NumberedRows& keys, std::vector<Standings> standings) {
  for (Standings& at_dim : standings) {
    check_range("dim", at_dim.dim, 1, static_cast<double>(queries.cols()));
    Ranking(queries, keys, at_dim).run(own);
  }
  return standings;
}

}  // namespace mm
