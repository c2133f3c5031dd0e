// The picture that a store returns, as a sum of silhouettes that can be drawn as shapes.
#pragma once

#include "matrix.hpp"

namespace mm {

/// The shade at a point is `ground` plus the level of every silhouette that covers it. The largest
/// magnitude of any pixel is 1.
struct Blend {
  Vector levels;
  double ground = 0;
  double likeness = 0;  ///< The cosine between the blend and the target picture.
};

/// `silhouettes` has a row of pixels, 0 or 1, for each picture. Each is given zero mean and unit
/// length. The `target` then has weight 1, and the rest, in order, have the weights `ghosts`.
Blend blend_pictures(const FloatMatrix& silhouettes, int target, const Vector& ghosts);

}  // namespace mm
