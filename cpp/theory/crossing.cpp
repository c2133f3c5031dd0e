#include "theory/crossing.hpp"

#include <algorithm>
#include <cstddef>

namespace mm {
namespace {

// Two copies of one key have a ratio of exactly 1, which rounding must not hide.
constexpr double kNearlyOne = 1 - 1e-9;

}  // namespace

std::optional<double> first_crossing(const std::vector<double>& memories,
                                     const std::vector<double>& ratios) {
  double before = 1;
  double square_before = 0;
  for (size_t i = 0; i < std::min(memories.size(), ratios.size()); ++i) {
    const double square = ratios[i] * ratios[i];
    if (square >= kNearlyOne) {
      const double along = std::min(1.0, (1 - square_before) / (square - square_before));
      return before + (along * (memories[i] - before));
    }
    before = memories[i];
    square_before = square;
  }
  return std::nullopt;
}

std::vector<MeasuredCapacity> measured_capacities(const std::vector<RatioCurve>& curves) {
  std::vector<MeasuredCapacity> capacities;
  for (const RatioCurve& curve : curves) {
    capacities.push_back({curve.store, first_crossing(curve.memories, curve.ratios)});
  }
  return capacities;
}

}  // namespace mm
