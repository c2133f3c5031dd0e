// Recall with pictures as values. Memory 0 holds the target picture, and every other memory holds
// one of a few others, its ghost, with a random sign. Summing the weights of each ghost in one pass
// over the keys is then enough to draw the answer at any resolution.
#pragma once

#include <vector>

#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "serial.hpp"
#include "stores/stores.hpp"

namespace mm {

struct PictureMemories {
  KeySource keys;
  int ghosts = 11;  ///< Memory i, from 1, holds ghost i mod `ghosts`.
  std::vector<const Store*> stores;

  MM_SERIALISED(keys, ghosts, stores)
};

/// The sign, +1 or −1, with which each memory of a tile holds its ghost. The target's is 0.
std::vector<float> ghost_signs(const KeySource& keys, int tile);

/// What `count` memories add to the recall of memory 0, starting at `first`, a multiple of
/// kTileKeys. The sums of separate memories add, entry by entry.
Vector picture_sums(const PictureMemories& setting, int first, int count);

/// One store's answer, relative to the target's weight.
struct PictureWeights {
  Vector ghosts;     ///< Each ghost's total signed weight.
  double ratio = 0;  ///< Interference over signal for this one query.
};

/// An answer for each store, from the sums of the first `memories` memories.
std::vector<PictureWeights> picture_weights(const PictureMemories& setting, const Vector& sums,
                                            int memories);

}  // namespace mm
