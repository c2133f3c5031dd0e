#include <algorithm>
#include <cmath>
#include <cstddef>

#include "accuracy/columns_kernel.hpp"
#include "accuracy/weighing.hpp"
#include "sweep/plan.hpp"

namespace mm {
namespace {

// Fainter numbers become zero, since their products would be subnormal, and slow.
constexpr float kFaintestWeight = 1e-25F;
constexpr double kFaintestScale = 1e-140;

// Even in two dimensions, so few wipes leave a query's squared length within a float.
constexpr int kWipesBetweenRescalings = 16;

}  // namespace

Weigher::Weigher(const Evaluation& evaluation, int trial, Probes& probes)
    : evaluation_(&evaluation),
      probes_(&probes),
      tiles_(evaluation.setup.keys(trial)),
      group_(evaluation.setup.dim + 1),
      weights_(kTileKeys, probes.vectors.cols()),
      scales_(probes.vectors.cols(), 1) {}

bool Weigher::spent() const {
  const std::vector<double>& scales = probes_->scales;
  return std::all_of(scales.begin(), scales.end(), [](double scale) { return scale == 0; });
}

void Weigher::weigh(int tile, int count) {
  if (!is_streamed(evaluation_->target(), evaluation_->setup.dim)) {
    std::copy_n(&probes_->vectors(tile * kTileKeys, 0), count * weights_.cols(), weights_.data());
    return;
  }
  tiles_.draw(tile, count);
  if (evaluation_->scheme->rule != nullptr) {
    walk_back(tile * kTileKeys, count);
  } else {
    dot_with_keys(count);
    if (evaluation_->scheme->store->gated()) apply_gate(count);
  }
  for (float* place = weights_.data(); place < weights_.data() + (count * weights_.cols());
       place += kLanes) {
    const Float4 weights = load4(place);
    store4(place, keep(max4(weights, -weights) > kFaintestWeight, weights));
  }
}

void Weigher::dot_with_keys(int count) {
  const FourRows keys = {reinterpret_cast<const float*>(group_.data()), 1, kLanes,
                         evaluation_->setup.dim};
  for (int group = 0; group < groups_of(count); ++group) {
    tiles_.unpack(group, group_.data(), 1);
    multiply_four(keys, probes_->vectors, weights_, group * kLanes);
  }
}

void Weigher::apply_gate(int count) {
  const Gate& gate = evaluation_->scheme->store->gate;
  const ptrdiff_t width = weights_.cols();
  // Exponentials are taken relative to the tile's closest key, or sharp ones would vanish.
  const bool exponential = gate.sum == exponential_gate().sum;
  for (ptrdiff_t column = 0; exponential && column < width; column += kLanes) {
    Float4 top = splat(-1);
    for (int key = 0; key < count; ++key) top = max4(top, load4(&weights_(key, column)));
    for (int key = 0; key < count; ++key) {
      store4(&weights_(key, column), (load4(&weights_(key, column)) - top) + 1.0F);
    }
    for (int lane = 0; lane < kLanes; ++lane) {
      scales_[column + lane] = std::exp(evaluation_->sharpness * top[lane]);
    }
  }
  gate.relative_weights(weights_.data(), static_cast<int>(count * width), evaluation_->sharpness,
                        weights_.data());
}

void Weigher::walk_back(int first, int count) {
  const Writing rule = evaluation_->writing();
  const auto wiped = static_cast<float>(rule.wiped());
  Probes& probes = *probes_;
  for (int key = count - 1; key >= 0; --key) {
    if (key == count - 1 || key % kLanes == kLanes - 1) {
      tiles_.unpack(key / kLanes, group_.data(), 1);
    }
    float* const row = &weights_(key, 0);
    pass_key(reinterpret_cast<const float*>(group_.data()) + (key % kLanes), kLanes, wiped,
             probes.vectors, row);
    for (size_t query = 0; query < probes.targets.size(); ++query) {
      double& scale = probes.scales[query];
      const double weight = row[query] * scale;
      if (first + key == probes.targets[query]) {
        probes.signals[query] = weight;
      } else {
        probes.sums[query] += weight;
        probes.squares[query] += weight * weight;
      }
      row[query] = static_cast<float>(weight);
      scale = scale > kFaintestScale ? scale * rule.decay : 0;
    }
    if (wiped > 0 && key % kWipesBetweenRescalings == 0) {
      rescale_columns(probes.vectors, probes.scales.data());
    }
  }
}

}  // namespace mm
