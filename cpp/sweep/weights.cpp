#include "sweep/weights.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <stdexcept>

#include "stores/linear_store.hpp"
#include "sweep/kernel.hpp"
#include "sweep/plan.hpp"
#include "sweep/reading.hpp"

namespace mm {
namespace {

// No screen has more columns than this, so a block never spans more than one.
constexpr int kFinestColumns = 4096;

/// Each weight of the keys from `first` to `end`, in proportion to the target's.
std::vector<float> streamed_weights(const Setup& setup, const Target& target, int first, int end,
                                    const Vector& direction) {
  const KeySource source = setup.keys(0);
  const Gate& gate = target.store->gated() ? target.store->gate : find_store("outer-product").gate;
  const QuantisedRows query = target.store->gated()
                                  ? packed_queries(source, 1, 1)
                                  : rounded_rows(direction.transpose().cast<float>());
  const auto scale = static_cast<float>(
      target.store->gated() ? 1 : 1 / random_keys(source, 0, 1).row(0).dot(direction));

  std::vector<float> weights;
  weights.reserve(end - first);
  KeyTiles tiles(source);
  TileSimilarities tile{};
  for (int tile_first = first; tile_first < end; tile_first += kTileKeys) {
    const int count = std::min(end - tile_first, kTileKeys);
    tiles.draw(tile_first / kTileKeys, count);
    tiles.packed().compare(query.all(), count, tile.data(), 0);
    gate.relative_weights(tile.data(), count, target.sharpness, tile.data());
    for (int i = 0; i < count; ++i) {
      weights.push_back(tile[i] * scale);
    }
  }
  return weights;
}

std::vector<float> factorised_weights(const Setup& setup, int memories, int first, int end) {
  const Matrix all = direct_weights(setup, 0, memories, 1);
  std::vector<float> weights;
  for (int i = first; i < end; ++i) {
    weights.push_back(static_cast<float>(all(0, i) / all(0, 0)));
  }
  return weights;
}

}  // namespace

Vector recall_direction(const Setup& setup, const Sums& scatter) {
  const Matrix whitened =
      whiten_queries(scatter_gram(scatter.data(), setup.dim), random_keys(setup.keys(0), 0, 1));
  return whitened.row(0).normalized();
}

WeightRanges recall_ranges(const Setup& setup, const Target& target, int first, int end,
                           const Vector& direction) {
  std::vector<float> weights = is_streamed(target, setup.dim)
                                   ? streamed_weights(setup, target, first, end, direction)
                                   : factorised_weights(setup, target.memories, first, end);
  if (first == 0) {
    weights[0] = 0;
  }
  WeightRanges ranges;
  ranges.first = first;
  ranges.block = std::max(1, first / kFinestColumns);
  for (int start = 0; start < end - first; start += ranges.block) {
    float low = weights[start];
    float high = low;
    for (int i = start; i < std::min(start + ranges.block, end - first); ++i) {
      low = std::min(low, weights[i]);
      high = std::max(high, weights[i]);
      ranges.magnitude += std::abs(weights[i]);
    }
    ranges.low.push_back(low);
    ranges.high.push_back(high);
  }
  return ranges;
}

RecallSummary summarise_recall(const Setup& setup, const Target& target, const Sums& sums,
                               double magnitude) {
  const Reading reading = read_target(setup, 0, target, sums);
  const Point point = pool_readings(setup, target, {reading});
  const std::optional<double> capacity = setup.theory(*target.store, target.sharpness).capacity();
  if (!point.expected_ratio || !capacity) {
    throw std::invalid_argument("setup must have a theory for a recall to be set against");
  }
  return {.ratio = point.ratio,
          .this_ratio = reading.ratios.front(),
          .expected_ratio = *point.expected_ratio,
          .capacity = *capacity,
          .target_share = 1 / magnitude};
}

}  // namespace mm
