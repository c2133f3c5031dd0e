#include <algorithm>
#include <cmath>

#include "accuracy/columns_kernel.hpp"
#include "accuracy/vocabulary.hpp"
#include "limits.hpp"
#include "sampling/keys.hpp"
#include "sampling/packed.hpp"
#include "sampling/random.hpp"

namespace mm {
namespace {

// A trial and a batch are added to these.
constexpr uint32_t kWordChoiceStreams = 0x10000000;
constexpr uint32_t kWordVectorStreams = 0x20000000;
constexpr auto kMostBatches = static_cast<uint32_t>(kQueriesLimit.max / kBatchQueries);

// The largest draw still fits in 16 bits.
constexpr auto kWordSpread = static_cast<float>(kPackedLength / NormalLanes::kLargestRadius);

// Rows that are a power of two apart would fight over the same few lines of the cache.
constexpr int kRowPadding = 16;

}  // namespace

Vocabulary::Vocabulary(const Evaluation& evaluation, int trial, int batch)
    : seed_(evaluation.setup.seed),
      stream_((trial * kMostBatches) + batch),
      size_(evaluation.vocabulary),
      dim_(evaluation.value_dim),
      shared_(evaluation.setup.shared_value),
      normals_((dim_ + (2 * kLanes) - 1) / (2 * kLanes)) {}

int Vocabulary::word_of(int memory) const {
  return Random(seed_, kWordChoiceStreams + stream_, memory).below(size_);
}

void Vocabulary::draw(int word, float* vector) {
  NormalLanes lanes(Random(seed_, kWordVectorStreams + stream_, word));
  float* const end = vector + width();
  float squares = 0;
  // A very narrow word can round to zero, and is then drawn again.
  while (squares == 0) {
    lanes.fill(normals_.data(), static_cast<int>(normals_.size()), kWordSpread);
    for (float* place = vector; const Int4 pair : normals_) {
      store4(place, even_coordinates(pair));
      store4(place + kLanes, odd_coordinates(pair));
      place += 2 * kLanes;
    }
    std::fill(vector + dim_, end, 0.0F);
    if (shared_ > 0) vector[0] = 0;
    Float4 sums{};
    for (const float* place = vector; place < end; place += kLanes) {
      sums += load4(place) * load4(place);
    }
    squares = sum_lanes(sums);
  }
  const auto scale = static_cast<float>(std::sqrt((1 - shared_) / squares));
  for (float* place = vector; place < end; place += kLanes) store4(place, load4(place) * scale);
  if (shared_ > 0) vector[0] = static_cast<float>(std::sqrt(shared_));
}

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
