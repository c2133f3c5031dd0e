// Words are a function of (seed, trial, batch, word), so a vocabulary is never held whole.
#pragma once

#include <cstdint>
#include <vector>

#include "accuracy/plan.hpp"
#include "matrix.hpp"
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

// Words going into reads, and coming out of them. Reads have one column a query.

class ValueAdder {
 public:
  ValueAdder(Vocabulary& words, int columns);

  /// Adds to `reads` the values of `count` memories from `first` on, at most a tile. `weights` has
  /// a row for each, and its columns are multiplied by `scales`.
  void add(int first, int count, const FloatMatrix& weights, const std::vector<double>& scales,
           Matrix& reads);

 private:
  Vocabulary* words_;
  FloatMatrix values_;
  FloatMatrix part_;
};

/// Gives each read any word from `first` up to `end` that beats its best score so far.
void keep_best_words(Vocabulary& words, int first, int end, const FloatMatrix& reads,
                     int* best_words, float* best_scores);

}  // namespace mm
