// The weights of a single recall, memory by memory. The query aims at the first key of the first
// trial, so it stays the same as memories are added.
#pragma once

#include <vector>

#include "matrix.hpp"
#include "sweep/experiment.hpp"
#include "sweep/sums.hpp"

namespace mm {

/// Weights relative to the target's, as the range of each block of memories. The target's own
/// weight is left out: it counts as 0.
struct WeightRanges {
  int block = 1;  ///< Memories in a block: at most a 4,096th of those that come before.
  std::vector<float> low;
  std::vector<float> high;
  double magnitude = 0;  ///< The sum of the weights' absolute values.
};

/// Least squares' whitened query, at unit length, given the sums of all its keys.
Vector recall_direction(const Setup& setup, const Target& target, const Sums& runs);

/// The ranges for the keys from `first`, a multiple of kTileKeys, up to `end`. `direction` is
/// needed only for least squares, and only if the target is streamed.
WeightRanges recall_ranges(const Setup& setup, const Target& target, int first, int end,
                           const Vector& direction);

/// The target's share of all the weight, from the magnitudes of every range.
double target_share(const std::vector<double>& magnitudes);

}  // namespace mm
