// Words going into reads, and coming out of them. Reads have one column a query.
#pragma once

#include <vector>

#include "accuracy/vocabulary.hpp"
#include "matrix.hpp"

namespace mm {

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
