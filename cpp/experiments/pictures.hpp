// What each store returns when it is asked for a picture.
#pragma once

#include <vector>

#include "experiments/blend.hpp"
#include "experiments/picture_kernel.hpp"

namespace mm {

/// The shade at a point, from −1 to 1, is `ground` plus the level of each silhouette over it.
struct PictureAnswer : Blend {
  const Store* store = nullptr;
  double ratio = 0;  ///< Interference over signal for this one query.
};

/// `parts` are the `picture_sums` that together cover the first `memories` memories.
std::vector<PictureAnswer> picture_answers(const PictureMemories& setting,
                                           const std::vector<Vector>& parts, int memories,
                                           const FloatMatrix& silhouettes, int target);

}  // namespace mm
