// The closest pairs among all the keys, where there are too many pairs to compare.
//
// A few near copies can cause nearly all of a sharp gate's interference, and a sample would miss
// them. So they are found and summed apart, and the sample stands only for the rest.
#pragma once

#include <cstdint>
#include <vector>

#include "keys/analysis/prepare.hpp"
#include "keys/pair_kernel.hpp"

namespace mm {

double close_pairs_work(int count, int dim);

/// Adds the stages that fill `into`, by rising key and then query. Its arguments must outlive them.
void add_close_pairs(Operation& operation, const PreparedKeys& keys, uint32_t seed,
                     std::vector<KeyPair>& into);

}  // namespace mm
