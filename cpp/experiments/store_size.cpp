#include "experiments/store_size.hpp"

#include <limits>

#include "checks.hpp"
#include "limits.hpp"

namespace mm {

StoreSize store_size(const Store& store, int dim, int value_dim, double memories) {
  kDimLimit.within(dim);
  kValueDimLimit.within(value_dim);
  check_range("memories", memories, 1, std::numeric_limits<double>::max());
  const double numbers = store.numbers_kept(dim, value_dim, memories);
  return {numbers, numbers / memories};
}

}  // namespace mm
