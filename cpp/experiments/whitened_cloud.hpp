#pragma once

#include <cstdint>

#include "matrix.hpp"

namespace mm {

struct CloudSettings {
  int dim;          ///< 2 to 256.
  int memories;     ///< 2 to 1,024.
  double key_skew;  ///< 0 to 4.
  std::uint32_t seed = 0;
};

/// A set of keys, and how the outer-product store fares on them.
struct KeyCloud {
  /// Each key's first and last coordinates, in units of the larger one's root mean square.
  Pairs points;
  Pair spread;     ///< The root mean square of each of the two, in the same units.
  Vector weights;  ///< In the target's recall, relative to its signal.
  double ratio;    ///< Over the recall of every key, in all their dimensions.
};

struct WhitenedCloud {
  int target;  ///< A key that reaches a typical distance along the first coordinate.
  KeyCloud before;
  KeyCloud after;  ///< Whitened, so that its weights are those of least squares.
};

WhitenedCloud whiten_skewed_keys(const CloudSettings& settings);

struct KeySample {
  int count;        ///< 1 to 4,096.
  int dim;          ///< 2 to 256.
  double key_skew;  ///< 0 to 4.
  uint32_t seed;
};

/// Unit keys, one a row: the same ones that a sweep streams.
Matrix sample_keys(const KeySample& sample);

}  // namespace mm
