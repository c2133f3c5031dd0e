// Two things that the ratio does not say: what a store costs, and whether its answer is recognised.
#pragma once

#include <cstdint>

#include "stores/stores.hpp"

namespace mm {

struct StoreSize {
  double numbers;
  double per_memory;
};

/// `memories` is at least 1, and may be a capacity far beyond any measurement.
StoreSize store_size(const Store& store, int dim, int value_dim, double memories);

struct NearestValueTrials {
  int dim = 64;
  int value_dim = 64;
  int memories = 128;  ///< 1 to 1,024.
  int trials = 1;      ///< 1 to 256.
  uint32_t seed = 0;
};

/// The share of an outer-product store's answers that lie nearer to the right value than to any
/// other stored value. Keys and values are random unit vectors, and every key is a query.
double nearest_value_recall(const NearestValueTrials& setting);

}  // namespace mm
