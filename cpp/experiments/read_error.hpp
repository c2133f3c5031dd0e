#pragma once

#include <cstdint>

#include "stores/linear_store.hpp"

namespace mm {

struct ReadErrorSettings {
  int dim;        ///< 2 to 256.
  int value_dim;  ///< 1 to 1,024.
  int memories;   ///< 1 to 4,096.
  int trials;     ///< 1 to 4,096.
  std::uint32_t seed = 0;
};

/// Writes random unit values into a real matrix, reads every one back with its key, and returns
/// the mean squared distance from what was stored. The sweeps get the same from weights alone.
double read_error_with_values(LinearStore store, const ReadErrorSettings& settings);

struct ReadErrors {
  int memories;
  double outer_product;
  double least_squares;
};

/// The same for both stores, on the same pairs.
ReadErrors read_errors(const ReadErrorSettings& settings);

}  // namespace mm
