// The weights of a single recall, memory by memory. The query aims at the first key of the first
// trial, so it stays the same as memories are added.
#pragma once

#include <vector>

#include "matrix.hpp"
#include "serial.hpp"
#include "sweep/experiment.hpp"
#include "sweep/pass.hpp"

namespace mm {

/// Weights relative to the target's, as the range of each block of memories. The target's own
/// weight is left out: it counts as 0.
struct WeightRanges {
  int first = 0;  ///< The first block starts at this memory.
  int block = 1;  ///< Memories in a block: at most a 4,096th of those that come before.
  std::vector<float> low;
  std::vector<float> high;
  double magnitude = 0;  ///< The sum of the weights' absolute values.

  MM_SERIALISED(first, block, low, high, magnitude)
};

/// Least squares' whitened query, at unit length, given the sums of all its keys.
Vector recall_direction(const Setup& setup, const Sums& scatter);

/// The ranges for the keys from `first`, a multiple of kTileKeys, up to `end`. `direction` is
/// needed only for least squares, and only if the target is streamed.
WeightRanges recall_ranges(const Setup& setup, const Target& target, int first, int end,
                           const Vector& direction);

struct RecallSummary {
  double ratio = 0;       ///< Pooled over the queries, exactly as a sweep gives it.
  double this_ratio = 0;  ///< For the one query whose weights are given.
  double expected_ratio = 0;
  double capacity = 0;      ///< In theory.
  double target_share = 0;  ///< The target's share of the sum of all weights' sizes.

  MM_SERIALISED(ratio, this_ratio, expected_ratio, capacity, target_share)
};

/// `magnitude` sums the sizes of all the weights, with the target's as 1. Throws unless the setup
/// is ideal enough to have a theory.
RecallSummary summarise_recall(const Setup& setup, const Target& target, const Sums& sums,
                               double magnitude);

}  // namespace mm
