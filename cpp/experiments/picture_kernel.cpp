#include "experiments/picture_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>

#include "checks.hpp"
#include "limits.hpp"
#include "sampling/random.hpp"
#include "stores/linear_store.hpp"
#include "stores/sharpness.hpp"
#include "sweep/kernel.hpp"

namespace mm {
namespace {

constexpr uint32_t kGhostSignStream = 0x67686f73;  // "ghos"

void check_pictures(const PictureMemories& setting) {
  kFigureDimLimit.within(setting.keys.dim);
  check_range("ghosts", setting.ghosts, 1, 64);
}

// The sums are a row for each ghost, then each store's Σw², then the scatter of all the keys. A
// ghost's row is the signed sum of its keys, followed by its signed weight in each gated store.
struct PictureLayout {
  explicit PictureLayout(const PictureMemories& setting)
      : row(setting.keys.dim + std::ssize(setting.stores)),
        squares(setting.ghosts * row),
        scatter(squares + std::ssize(setting.stores)),
        size(scatter + scatter_size(setting.keys.dim)) {}

  ptrdiff_t row;
  ptrdiff_t squares;
  ptrdiff_t scatter;
  ptrdiff_t size;
};

/// Groups of four memories that lie `ghosts` groups apart hold the same ghosts in the same lanes,
/// so their rows can be added as vectors and sorted out once at the end.
class GhostRows {
 public:
  GhostRows(int ghosts, ptrdiff_t length)
      : ghosts_(ghosts), length_(length), lanes_(ghosts * length) {}

  void add(int group, Float4 signs, const std::vector<Float4>& row) {
    Float4* total = &lanes_[(group % ghosts_) * length_];
    for (ptrdiff_t i = 0; i < length_; ++i) {
      total[i] += signs * row[i];
    }
  }

  void add_to(Vector& sums) const {
    for (int memory = 0; memory < ghosts_ * kLanes; ++memory) {
      for (ptrdiff_t i = 0; i < length_; ++i) {
        sums[((memory % ghosts_) * length_) + i] +=
            lanes_[((memory / kLanes) * length_) + i][memory % kLanes];
      }
    }
  }

 private:
  int ghosts_;
  ptrdiff_t length_;
  std::vector<Float4> lanes_;
};

/// Near M = d the weights come from the keys themselves, since C is badly conditioned there.
PictureWeights least_squares_picture_of_few(const PictureMemories& setting, int memories) {
  const Vector weights =
      least_squares_weights_of_keys(random_keys(setting.keys, 0, memories), 1).row(0);
  PictureWeights answer{Vector::Zero(setting.ghosts),
                        weights.tail(memories - 1).norm() / weights[0]};
  for (int first = 0; first < memories; first += kTileKeys) {
    const std::vector<float> signs = ghost_signs(setting.keys, first / kTileKeys);
    for (int i = first; i < std::min(memories, first + kTileKeys); ++i) {
      answer.ghosts[i % setting.ghosts] += signs[i - first] * weights[i] / weights[0];
    }
  }
  return answer;
}

PictureWeights least_squares_picture(const PictureMemories& setting, const Vector& sums) {
  const PictureLayout layout(setting);
  const int dim = setting.keys.dim;
  const Matrix query = random_keys(setting.keys, 0, 1);
  const Vector whitened = whiten_queries(scatter_gram(&sums[layout.scatter], dim), query).row(0);
  const double signal = query.row(0).dot(whitened);
  // The weights are a row of a projection, so their squares sum to the signal.
  PictureWeights answer{Vector(setting.ghosts), std::sqrt((1 / signal) - 1)};
  for (int ghost = 0; ghost < setting.ghosts; ++ghost) {
    answer.ghosts[ghost] = sums.segment(ghost * layout.row, dim).dot(whitened) / signal;
  }
  return answer;
}

}  // namespace

std::vector<float> ghost_signs(const KeySource& keys, int tile) {
  Random random(keys.seed, kGhostSignStream, tile);
  std::vector<float> signs(kTileKeys);
  for (float& sign : signs) {
    sign = static_cast<float>(random.bits() & 2U) - 1;
  }
  if (tile == 0) {
    signs[0] = 0;
  }
  return signs;
}

Vector picture_sums(const PictureMemories& setting, int first, int count) {
  check_pictures(setting);
  check_range("first", first, 0, kMemoriesLimit.max);
  check_range("count", count, 0, kMemoriesLimit.max);
  if (first % kTileKeys != 0) {
    refuse("first", "a multiple of " + format_number(kTileKeys), first);
  }
  const PictureLayout layout(setting);
  const int dim = setting.keys.dim;
  const ptrdiff_t stores = std::ssize(setting.stores);
  const double sharpness = resolve_sharpness(std::nullopt, dim);
  const QuantisedRows query = packed_queries(setting.keys, 1, 1);

  Vector sums = Vector::Zero(layout.size);
  KeyTiles tiles(setting.keys);
  ScatterKernel scatter(dim);
  GhostRows rows(setting.ghosts, layout.row);
  TileSimilarities similarities{};
  std::vector<TileSimilarities> weights(stores);
  std::vector<Float4> row(layout.row + 1);

  for (int start = first; start < first + count; start += kTileKeys) {
    const int taken = std::min(kTileKeys, first + count - start);
    tiles.draw(start / kTileKeys, taken);
    scatter.add(tiles, taken, &sums[layout.scatter]);
    tiles.packed().compare(query.all(), taken, similarities.data(), 0);
    std::vector<float> signs = ghost_signs(setting.keys, start / kTileKeys);
    std::fill(signs.begin() + taken, signs.end(), 0.0F);

    for (ptrdiff_t s = 0; s < stores; ++s) {
      if (setting.stores[s]->gated()) {
        setting.stores[s]->gate.relative_weights(similarities.data(), taken, sharpness,
                                                 weights[s].data());
      }
    }
    for (int i = 0; i < taken; i += kLanes) {
      const Float4 sign = load4(&signs[i]);
      tiles.unpack(i / kLanes, row.data(), 1);
      for (ptrdiff_t s = 0; s < stores; ++s) {
        const Float4 weight = keep(sign != 0, load4(&weights[s][i]));
        row[dim + s] = weight;
        sums[layout.squares + s] += sum_lanes(weight * weight);
      }
      rows.add((start + i) / kLanes, sign, row);
    }
  }
  rows.add_to(sums);
  return sums;
}

std::vector<PictureWeights> picture_weights(const PictureMemories& setting, const Vector& sums,
                                            int memories) {
  check_pictures(setting);
  kMemoriesLimit.within(memories);
  const PictureLayout layout(setting);
  if (sums.size() != layout.size) {
    refuse("the length of sums", format_number(static_cast<double>(layout.size)),
           static_cast<double>(sums.size()));
  }
  const int dim = setting.keys.dim;
  std::vector<PictureWeights> answers;
  for (ptrdiff_t s = 0; s < std::ssize(setting.stores); ++s) {
    if (!setting.stores[s]->gated()) {
      answers.push_back(needs_the_keys(memories, dim)
                            ? least_squares_picture_of_few(setting, memories)
                            : least_squares_picture(setting, sums));
      continue;
    }
    answers.push_back({Vector(setting.ghosts), std::sqrt(sums[layout.squares + s])});
    for (int ghost = 0; ghost < setting.ghosts; ++ghost) {
      answers.back().ghosts[ghost] = sums[(ghost * layout.row) + dim + s];
    }
  }
  return answers;
}

}  // namespace mm
