// From sums to results: what the queries of one trial read, and the point that trials pool into.
#pragma once

#include <optional>
#include <vector>

#include "matrix.hpp"
#include "sweep/experiment.hpp"
#include "sweep/sums.hpp"

namespace mm {

/// One target in one trial. Signal and interference are logarithms of root sums of squares over
/// the queries, because a sharp softmax takes their squares beyond the range of a double.
struct Reading {
  double log_signal = 0;
  double log_interference = 0;  ///< −∞ for exact recall.
  double read_error = 0;        ///< Summed over the queries; 0 unless the store is linear.
  std::vector<double> ratios;   ///< One for each query.
};

struct Point {
  double ratio = 0;
  double median_ratio = 0;
  std::optional<double> expected_ratio;
  std::optional<double> read_error;
};

/// `runs` are the target's sums, end to end, from the first key on; empty if it is not streamed.
Reading read_target(const Setup& setup, int trial, const Target& target, const Sums& runs);

/// Least squares' weights for the first `queries` queries, from the keys themselves.
Matrix direct_weights(const Setup& setup, int trial, int memories, int queries);

Point pool_readings(const Setup& setup, const Target& target, const std::vector<Reading>& readings);

/// Where a measured curve first reaches a ratio of 1, if it does. `memories` must be ascending.
std::optional<double> first_crossing(const std::vector<double>& memories,
                                     const std::vector<double>& ratios);

}  // namespace mm
