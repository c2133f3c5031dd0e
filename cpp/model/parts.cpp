#include "model/parts.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "model/row_kernel.hpp"

namespace mm::model {

void Linear::add_bias(Rows& outputs) const {
  for (int row = 0; bias.present() && row < outputs.count(); ++row)
    add_scaled(1, bias.floats(), outputs.stride(), outputs[row]);
}

void Linear::backward(const Rows& gradients, Rows& inputs) const {
  if (matrix.present()) matrix.apply_transposed(gradients, inputs);
}

std::vector<float> Norm::centred(const float* x) const {
  std::vector<float> copy(x, x + padded(width()));
  if (kind == NormKind::kLayer) subtract_mean(copy.data(), width());
  return copy;
}

float Norm::mean_square(const float* x) const {
  return (dot(x, x, padded(width())) / static_cast<float>(width())) + epsilon;
}

void Norm::forward(const float* x, float* y) const {
  const int count = padded(width());
  if (y != x) std::copy_n(x, count, y);
  if (kind == NormKind::kLayer) subtract_mean(y, width());
  scale_each(1 / std::sqrt(mean_square(y)), gains.floats(), count, y);
  if (bias.present()) add_scaled(1, bias.floats(), count, y);
}

void Norm::backward(const float* x, float* gradient, float* sum) const {
  const int count = padded(width());
  const std::vector<float> input = centred(x);
  const float square = mean_square(input.data());
  const float scale = 1 / std::sqrt(square);
  carry_back(gradient);
  add_scaled(scale, gradient, count, sum);
  const float along = dot(input.data(), gradient, count);
  add_scaled(-scale * along / (static_cast<float>(width()) * square), input.data(), count, sum);
}

float Norm::scale_for(const float* x) const {
  return 1 / std::sqrt(mean_square(centred(x).data()));
}

void Norm::carry_forward(float* x) const {
  if (kind == NormKind::kLayer) subtract_mean(x, width());
  multiply_each(gains.floats(), padded(width()), x);
}

void Norm::carry_back(float* direction) const {
  multiply_each(gains.floats(), padded(width()), direction);
  if (kind == NormKind::kLayer) subtract_mean(direction, width());
}

Rotary::Rotary(const ModelConfig& config) : angles_(config.head_dim) {
  const auto [factor, context, low, high] = config.rotary_scaling;
  const int half = config.architecture->positions == nullptr ? config.head_dim / 2 : 0;
  for (int i = 0; i < half; ++i) {
    const double frequency = std::pow(config.rotary_base, -1.0 * i / half);
    const double turns = context * frequency / (2 * std::numbers::pi);
    const double kept = std::clamp((turns - low) / (high - low), 0.0, 1.0);
    frequencies_.push_back(frequency * std::lerp(1 / factor, 1.0, kept));
  }
}

void Rotary::place(const std::vector<int>& positions) {
  angles_.resize(frequencies_.empty() ? 0 : static_cast<int>(positions.size()));
  for (int row = 0; row < angles_.count(); ++row) {
    for (size_t i = 0; const double frequency : frequencies_) {
      angles_[row][i] = static_cast<float>(std::cos(positions[row] * frequency));
      angles_[row][frequencies_.size() + i++] =
          static_cast<float>(std::sin(positions[row] * frequency));
    }
  }
}

void Rotary::turn(Rows& heads, float sense) const {
  for (int row = 0; row < angles_.count(); ++row) {
    for (int start = 0; start < heads.width(); start += angles_.width())
      rotate(heads[row] + start, angles_.width(), angles_[row], sense);
  }
}

}  // namespace mm::model
