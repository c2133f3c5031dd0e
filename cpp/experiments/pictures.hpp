// What each store returns when it is asked for a picture.
#pragma once

#include <vector>

#include "experiments/picture_kernel.hpp"
#include "matrix.hpp"
#include "operation.hpp"

namespace mm {

// The picture that a store returns, as a sum of silhouettes that can be drawn as shapes.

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

/// The shade at a point, from −1 to 1, is `ground` plus the level of each silhouette over it.
struct PictureAnswer : Blend {
  const Store* store = nullptr;
  double ratio = 0;  ///< Interference over signal for this one query.

  void transfer(Serial& serial) { serial(levels, ground, likeness, store, ratio); }
};

struct PictureOptions {
  std::vector<const Store*> stores;
  int dim = 0;
  int memories = 0;
  uint32_t seed = 0;
  /// A row of pixels, 0 or 1, for each picture.
  FloatMatrix silhouettes;
  /// The row of the picture that is asked for.
  int target = 0;
};

struct PictureRecall {
  /// How many memories the answers hold.
  int reached = 0;
  std::vector<PictureAnswer> answers;
};

Started<PictureRecall> start_picture_recall(const PictureOptions& options);

}  // namespace mm
