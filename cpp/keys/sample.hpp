// Random keys, to stand in for somebody's file.
#pragma once

#include <cstdint>

#include "matrix.hpp"

namespace mm {

struct KeySample {
  int count;        ///< 1 to 4,096.
  int dim;          ///< 2 to 256.
  double key_skew;  ///< 0 to 4.
  uint32_t seed;
};

/// Unit keys, one a row: the same ones that a sweep streams.
Matrix sample_keys(const KeySample& sample);

}  // namespace mm
