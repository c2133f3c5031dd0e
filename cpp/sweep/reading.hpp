// From sums to results: what the queries of one trial read, and the point that trials pool into.
#pragma once

#include <optional>
#include <vector>

#include "matrix.hpp"
#include "serial.hpp"
#include "sweep/experiment.hpp"
#include "sweep/pass.hpp"

namespace mm {

/// One target in one trial. Signal and interference are logarithms of root sums of squares over
/// the queries, because a sharp softmax takes their squares beyond the range of a double.
struct Reading {
  double log_signal = 0;
  double log_interference = 0;  ///< −∞ for exact recall.
  double read_error = 0;        ///< Summed over the queries; 0 unless the store is linear.
  std::vector<double> ratios;   ///< One for each query.

  MM_SERIALISED(log_signal, log_interference, read_error, ratios)
};

/// The weights of one query: its target's, and the sums of all the others.
struct QueryWeights {
  double signal;
  WeightSums others;
};

Reading reading_of(const std::vector<QueryWeights>& queries, const Store& store,
                   double shared_value);

/// One store holding one number of memories.
struct Point {
  const Store* store = nullptr;
  int memories = 0;
  /// Interference over signal, pooled in squares over all queries and trials. They match at 1.
  double ratio = 0;
  /// The median of the single queries' ratios.
  double median_ratio = 0;
  /// What theory gives. Null for skewed keys, and for least squares unless all is ideal.
  std::optional<double> expected_ratio;
  /// The mean squared distance from a read to its value. Null unless the store is linear.
  std::optional<double> read_error;

  MM_SERIALISED(store, memories, ratio, median_ratio, expected_ratio, read_error)
};

/// `sums` are those of all the target's keys; empty if it is not streamed.
Reading read_target(const Setup& setup, int trial, const Target& target, const Sums& sums);

/// Least squares' weights for the first `queries` queries, from the keys themselves.
Matrix direct_weights(const Setup& setup, int trial, int memories, int queries);

Point pool_readings(const Setup& setup, const Target& target, const std::vector<Reading>& readings);

// The same for all the targets of a step.

struct SummedTarget {
  Target target;
  Sums sums;

  MM_SERIALISED(target, sums)
};

struct TargetReading {
  Reading reading;
  /// Only in the first trial, whose points are shown before there is anything to pool.
  std::optional<Point> point;

  MM_SERIALISED(reading, point)
};

std::vector<TargetReading> read_targets(const Setup& setup, int trial,
                                        const std::vector<SummedTarget>& targets);

struct TargetTrials {
  Target target;
  std::vector<Reading> readings;

  MM_SERIALISED(target, readings)
};

std::vector<Point> pool_trials(const Setup& setup, const std::vector<TargetTrials>& targets);

}  // namespace mm
