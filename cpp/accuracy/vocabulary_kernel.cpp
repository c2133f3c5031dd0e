#include <algorithm>
#include <cmath>

#include "accuracy/vocabulary.hpp"
#include "limits.hpp"
#include "sampling/normals.hpp"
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

}  // namespace mm
