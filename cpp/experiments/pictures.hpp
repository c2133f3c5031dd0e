// What each store returns when it is asked for a picture.
#pragma once

#include <vector>

#include "experiments/blend.hpp"
#include "experiments/picture_kernel.hpp"
#include "operation.hpp"

namespace mm {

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
