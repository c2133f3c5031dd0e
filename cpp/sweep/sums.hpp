// The pass over the keys. It streams tiles, so its memory does not grow with the number of keys.
#pragma once

#include <vector>

#include "stores/weight_sums.hpp"
#include "sweep/experiment.hpp"

namespace mm {

/// What a run of keys contributes to a target, as a flat list that can travel between workers.
/// For a gated store, each query's WeightSums without its own key; for least squares, a scatter.
using Sums = std::vector<double>;

/// For each target, the sums over the keys from `first`, a multiple of kTileKeys, up to the
/// target's memories. Targets share the keys and similarities, and where they can, the weights.
std::vector<Sums> sum_keys(const Setup& setup, int trial, int first,
                           const std::vector<Target>& targets);

/// Adds the sums of the next run of keys to `total`, which starts empty.
void add_sums(const Store& store, Sums& total, const Sums& run);

/// One query's part of a gated store's sums.
WeightSums query_sums(const Sums& sums, int query);

}  // namespace mm
