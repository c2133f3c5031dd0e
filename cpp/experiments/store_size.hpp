// What a store costs, which the ratio does not say.
#pragma once

#include "stores/stores.hpp"

namespace mm {

struct StoreSize {
  double numbers;
  double per_memory;
};

/// `memories` is at least 1, and may be a capacity far beyond any measurement.
StoreSize store_size(const Store& store, int dim, int value_dim, double memories);

}  // namespace mm
