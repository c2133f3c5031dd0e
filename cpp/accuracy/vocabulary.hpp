// Words are a function of (seed, trial, batch, word), so a vocabulary is never held whole.
#pragma once

#include <cstdint>
#include <vector>

#include "accuracy/plan.hpp"
#include "simd.hpp"

namespace mm {

class Vocabulary {
 public:
  Vocabulary(const Evaluation& evaluation, int trial, int batch);

  /// The word that a memory holds. Memories draw theirs independently, so words repeat.
  [[nodiscard]] int word_of(int memory) const;

  /// The values' dimension, rounded up to what `draw` writes.
  [[nodiscard]] int width() const { return 2 * kLanes * static_cast<int>(normals_.size()); }

  /// Writes a word's unit vector, followed by zeros up to `width`. Any shared part of the values
  /// lies along the first coordinate.
  void draw(int word, float* vector);

 private:
  uint32_t seed_;
  uint32_t stream_;
  int size_;
  int dim_;
  double shared_;
  std::vector<Int4> normals_;
};

}  // namespace mm
