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

/// Adds up the sums of consecutive runs, given end to end. It works from the left, so replacing
/// the first few runs by their total changes no bit of the result.
Sums merge_sums(const Setup& setup, const Store& store, const Sums& runs);

/// One query's part of a gated store's sums.
WeightSums query_sums(const Sums& sums, int query);

}  // namespace mm
