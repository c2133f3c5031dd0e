#include "accuracy/words_kernel.hpp"

#include <algorithm>

#include "accuracy/columns_kernel.hpp"
#include "sampling/keys.hpp"

namespace mm {
namespace {

// Rows that are a power of two apart would fight over the same few lines of the cache.
constexpr int kRowPadding = 16;

}  // namespace

ValueAdder::ValueAdder(Vocabulary& words, int columns)
    : words_(&words),
      values_(kTileKeys, words.width() + kRowPadding),
      part_(words.width(), columns) {}

void ValueAdder::add(int first, int count, const FloatMatrix& weights,
                     const std::vector<double>& scales, Matrix& reads) {
  for (int key = 0; key < count; ++key) {
    words_->draw(words_->word_of(first + key), &values_(key, 0));
  }
  for (int coordinate = 0; coordinate < reads.rows(); coordinate += kLanes) {
    multiply_four({&values_(0, coordinate), 1, values_.cols(), count}, weights, part_, coordinate);
  }
  add_scaled(part_, scales.data(), reads);
}

void keep_best_words(Vocabulary& words, int first, int end, const FloatMatrix& reads,
                     int* best_words, float* best_scores) {
  FloatMatrix four = FloatMatrix::Zero(kLanes, words.width());
  FloatMatrix scores(kLanes, reads.cols());
  const auto columns = static_cast<int>(reads.cols());
  for (int word = first; word < end; word += kLanes) {
    const int count = std::min(kLanes, end - word);
    for (int i = 0; i < count; ++i) words.draw(word + i, &four(i, 0));
    multiply_four({four.data(), four.cols(), 1, static_cast<int>(reads.rows())}, reads, scores, 0);
    for (int i = 0; i < count; ++i) {
      const float* row = &scores(i, 0);
      for (int column = 0; column < columns; ++column) {
        if (row[column] > best_scores[column]) {
          best_scores[column] = row[column];
          best_words[column] = word + i;
        }
      }
    }
  }
}

}  // namespace mm
