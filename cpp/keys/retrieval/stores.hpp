// Every store's ratio when given queries read given keys. All are at unit length.
//
// A query's first answer is its signal. Its other answers are neither signal nor interference, and
// its own key is not in the store. The places of either may lie outside the keys that are given.
#pragma once

#include <optional>
#include <vector>

#include "keys/report.hpp"
#include "keys/retrieval/judgements.hpp"
#include "matrix.hpp"
#include "serial.hpp"

namespace mm {

/// The weights of some pairs of a query and a key.
struct GateSums {
  double pairs = 0;
  /// For each of `all_stores()`, ln of the root sum of squares. It is −∞ where there is none.
  std::vector<double> log_sizes;

  MM_SERIALISED(pairs, log_sizes)
};

/// Adds to `before` each query's weights for the wrong ones among these `keys`.
GateSums sum_wrong_keys(const FloatMatrix& queries, const std::vector<Judged>& judged,
                        const FloatMatrix& keys, double sharpness,
                        const std::optional<GateSums>& before);

/// Each query's weight for its own row of `answers`.
GateSums sum_answers(const FloatMatrix& queries, const FloatMatrix& answers, double sharpness,
                     const std::optional<GateSums>& before);

/// Sums of squares over queries.
struct Projections {
  double signal = 0;
  double interference = 0;

  [[nodiscard]] double ratio() const;

  MM_SERIALISED(signal, interference)
};

/// Least squares, given the `least_squares_map` of a store that holds these `keys`, and maybe more.
Projections project_queries(const Matrix& map, const Matrix& queries,
                            const std::vector<Judged>& judged, const Matrix& keys,
                            const std::optional<Projections>& before);

/// The same when `keys` are dealt, in order, into stores of `memories` keys each, and each query
/// reads the one that holds its first answer. Keys left over are ignored.
Projections project_on_subsets(const Matrix& keys, int memories, const Matrix& queries,
                               const std::vector<Judged>& judged);

/// All that the queries have found.
struct QuerySums {
  int dim = 0;
  double sharpness = 0;
  std::vector<double> memories;  ///< The sizes on each curve. The last is all the keys.
  GateSums answers;
  std::vector<GateSums> slices;  ///< Of the keys, in order.
  std::vector<int> ends;         ///< Where each slice stops.
  /// Least squares has sizes of its own, which crowd where its ratio reaches 1.
  std::vector<double> projected_memories;
  std::vector<double> projected_ratios;

  MM_SERIALISED(dim, sharpness, memories, answers, slices, ends, projected_memories,
                projected_ratios)
};

/// On a gate's curve, each query meets its answer and so many of the other keys.
std::vector<StoreReport> report_queried_stores(const QuerySums& sums);

}  // namespace mm
