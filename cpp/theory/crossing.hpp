// A capacity, read off a measured curve.
#pragma once

#include <optional>
#include <vector>

#include "stores/stores.hpp"

namespace mm {

/// Where a curve first reaches a ratio of 1, if it does. `memories` must be ascending. Interference
/// adds in squares, so between two points ratio² is taken to be linear in memories.
std::optional<double> first_crossing(const std::vector<double>& memories,
                                     const std::vector<double>& ratios);

struct RatioCurve {
  const Store* store = nullptr;
  std::vector<double> memories;  ///< Ascending.
  std::vector<double> ratios;
};

struct MeasuredCapacity {
  const Store* store = nullptr;
  /// Where the ratio first reaches 1, between two of the points. Null until it does.
  std::optional<double> capacity;
};

std::vector<MeasuredCapacity> measured_capacities(const std::vector<RatioCurve>& curves);

}  // namespace mm
