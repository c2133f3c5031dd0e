// Two things that the ratio does not say: what a store costs, and whether its answer is recognised.
#pragma once

#include <cstdint>

#include "stores/stores.hpp"

namespace mm {

/// The numbers that a store keeps: one matrix if it is linear, and otherwise every key and value.
double stored_numbers(const Store& store, int dim, int value_dim, double memories);

struct NearestValueTrial {
  int dim = 64;
  int value_dim = 64;
  int memories = 128;
  uint32_t seed = 0;
  uint32_t trial = 0;
};

/// The share of an outer-product store's answers that lie nearer to the right value than to any
/// other stored value. Keys and values are random unit vectors, and every key is a query.
double nearest_value_recall(const NearestValueTrial& setting);

}  // namespace mm
