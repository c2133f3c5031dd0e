// What theory expects of a sweep.
#pragma once

#include <optional>
#include <vector>

#include "sweep/experiment.hpp"

namespace mm {

struct Capacity {
  const Store* store = nullptr;
  /// Null for least squares with an inexact query or a shared value.
  std::optional<double> capacity;
  /// Null if the store has none. It takes no account of a shared value.
  std::optional<double> rule_of_thumb;
};

/// How many random unit keys each store holds before interference matches the signal.
std::vector<Capacity> expected_capacities(const SweepOptions& options);

/// An entry for each number of memories, with null where there is no theory.
struct ExpectedCurve {
  const Store* store = nullptr;
  std::vector<std::optional<double>> ratios;
  std::vector<std::optional<double>> read_errors;
  /// After its rule; 0 for a store that has no use for it.
  std::vector<double> sharpness;
};

/// Memories need not be whole, so that a line can be smooth.
std::vector<ExpectedCurve> expected_curves(const SweepOptions& options);

}  // namespace mm
