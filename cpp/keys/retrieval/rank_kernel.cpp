#include "keys/retrieval/rank_kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "checks.hpp"
#include "sweep/kernel.hpp"

namespace mm {
namespace {

/// Always adds in the same order, so that equal keys tie exactly.
double exact_dot(const float* a, const float* b, int dim) {
  using Double2 = double __attribute__((vector_size(16)));
  Double2 low{};
  Double2 high{};
  int i = 0;
  for (; i + kLanes <= dim; i += kLanes) {
    low += Double2{a[i], a[i + 1]} * Double2{b[i], b[i + 1]};
    high += Double2{a[i + 2], a[i + 3]} * Double2{b[i + 2], b[i + 3]};
  }
  double sum = (low[0] + high[0]) + (low[1] + high[1]);
  for (; i < dim; ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

/// The leading coordinates of some rows, as directions.
class Leading {
 public:
  Leading(const FloatMatrix& rows, int dim) : rows_(&rows), dim_(dim), inverses_(rows.rows()) {
    for (int i = 0; i < rows.rows(); ++i) {
      const double square = exact_dot(row(i), row(i), dim);
      inverses_[i] = square > 0 ? 1 / std::sqrt(square) : 0;
    }
  }

  [[nodiscard]] double cosine(int i, const Leading& other, int j) const {
    return exact_dot(row(i), other.row(j), dim_) * inverses_[i] * other.inverses_[j];
  }

  void pack(int first, int count, PackedKeys& packed) const {
    for (int group = 0; group < groups_of(count); ++group) {
      std::array<const float*, kLanes> from{};
      // In two steps, since one factor for a very short row would overflow.
      Float4 root{};
      for (int lane = 0; lane < kLanes; ++lane) {
        const int i = first + std::min((group * kLanes) + lane, count - 1);
        from[lane] = row(i);
        root[lane] = static_cast<float>(std::sqrt(inverses_[i] * kPackedLength));
      }
      const auto column = [&](int c) {
        return Float4{from[0][c], from[1][c], from[2][c], from[3][c]} * root * root;
      };
      Int4* pairs = packed.group(group);
      for (int c = 0; c + 1 < dim_; c += 2) pairs[c / 2] = pack_pair(column(c), column(c + 1));
      if (dim_ % 2 == 1) pairs[dim_ / 2] = pack_pair(column(dim_ - 1), Float4{});
      packed.finish_group(group);
    }
  }

 private:
  [[nodiscard]] const float* row(int i) const { return rows_->data() + (i * rows_->cols()); }

  const FloatMatrix* rows_;
  int dim_;
  std::vector<double> inverses_;  ///< One over each row's length.
};

/// How far rounding can move a similarity of about `cosine`. It turns each of the two vectors by at
/// most half a step in every coordinate.
double rounding_reach(double cosine, int dim) {
  const double angle = 1.02 * std::sqrt(dim) / kPackedLength;
  return (angle * (std::sqrt(std::max(0.0, 1 - (cosine * cosine))) + angle)) + 1e-6;
}

/// How many of a tile's similarities exceed `bound`.
int count_above(const TileSimilarities& similarities, float bound) {
  Int4 counts{};
  for (int i = 0; i < kTileKeys; i += kLanes) counts -= load4(&similarities[i]) > bound;
  return counts[0] + counts[1] + counts[2] + counts[3];
}

class Ranking {
 public:
  Ranking(const FloatMatrix& queries, const NumberedRows& answers, const NumberedRows& keys,
          int dim)
      : dim_(dim),
        queries_(queries, dim),
        keys_(keys.vectors, dim),
        answer_rows_(&answers.rows),
        key_rows_(&keys.rows) {
    const Leading sought(answers.vectors, dim);
    for (int query = 0; query < queries.rows(); ++query) {
      standings_.answer_similarity.push_back(queries_.cosine(query, sought, query));
    }
    standings_.ahead.resize(queries.rows());
    standings_.nearest = answers.rows;
    standings_.nearest_similarity = standings_.answer_similarity;
  }

  Standings run() {
    const auto query_count = static_cast<int>(answer_rows_->size());
    const auto key_count = static_cast<int>(key_rows_->size());
    PackedKeys asked(query_count, dim_);
    queries_.pack(0, query_count, asked);
    PackedKeys tile(kTileKeys, dim_);
    alignas(Float4) std::array<TileSimilarities, kLanes> similarities{};
    for (int first = 0; first < key_count; first += kTileKeys) {
      const int count = std::min(kTileKeys, key_count - first);
      keys_.pack(first, count, tile);
      for (int query = 0; query < query_count; ++query) {
        if (query % kLanes == 0) {
          similarities_to_group(tile, asked, query / kLanes, count, similarities);
        }
        TileSimilarities& rough = similarities[query % kLanes];
        std::fill(rough.begin() + count, rough.end(), -2.0F);
        count_ahead(query, first, rough);
      }
    }
    return standings_;
  }

 private:
  void count_ahead(int query, int first, const TileSimilarities& rough) {
    const double answer = standings_.answer_similarity[query];
    const double reach = rounding_reach(answer, dim_);
    const auto low = static_cast<float>(answer - reach);
    const auto high = static_cast<float>(answer + reach);
    const int possible = count_above(rough, low);
    if (possible == 0) return;
    const int certain = count_above(rough, high);
    standings_.ahead[query] += certain;
    for (int key = 0, doubtful = possible - certain; doubtful > 0; key += kLanes) {
      const Float4 four = load4(&rough[key]);
      const Int4 close = (four > low) & (four <= high);
      if ((close[0] | close[1] | close[2] | close[3]) == 0) continue;
      for (int lane = 0; lane < kLanes; ++lane) {
        if (close[lane] == 0) continue;
        --doubtful;
        if (comes_first(query, first + key + lane)) ++standings_.ahead[query];
      }
    }
    find_nearest(query, first, rough);
  }

  [[nodiscard]] bool comes_first(int query, int key) const {
    const double lead = queries_.cosine(query, keys_, key) - standings_.answer_similarity[query];
    const int later = (*key_rows_)[key] - (*answer_rows_)[query];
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
  const std::vector<int>* answer_rows_;
  const std::vector<int>* key_rows_;
  Standings standings_;
};

}  // namespace

void offer_nearest(Standings& standings, int query, int row, double similarity) {
  const double lead = similarity - standings.nearest_similarity[query];
  if (lead > 0 || (lead == 0 && row < standings.nearest[query])) {
    standings.nearest[query] = row;
    standings.nearest_similarity[query] = similarity;
  }
}

std::vector<Standings> rank_answers(const FloatMatrix& queries, const NumberedRows& answers,
                                    const NumberedRows& keys, const std::vector<int>& dims) {
  const auto widest = std::min({queries.cols(), answers.vectors.cols(), keys.vectors.cols()});
  std::vector<Standings> standings;
  for (const int dim : dims) {
    check_range("dim", dim, 1, static_cast<double>(widest));
    standings.push_back(Ranking(queries, answers, keys, dim).run());
  }
  return standings;
}

}  // namespace mm
