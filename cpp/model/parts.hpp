// What every family is built from. Each part has its forward pass, and beside it its backward pass.
#pragma once

#include <vector>

#include "model/config.hpp"
#include "model/tensor.hpp"
#include "products/rows.hpp"

namespace mm::model {

struct Linear {
  Tensor matrix;
  Tensor bias;

  void add_bias(Rows& outputs) const;
  /// Adds to the gradients in its inputs.
  void backward(const Rows& gradients, Rows& inputs) const;
};

/// Every vector here is as wide as the gains, and padded.
struct Norm {
  Tensor gains;
  Tensor bias;
  NormKind kind = NormKind::kRms;
  float epsilon = 0;

  /// `y` may be `x`.
  void forward(const float* x, float* y) const;
  /// Adds to `sum` the gradient in `x`. `gradient` is that in the output, and is overwritten.
  void backward(const float* x, float* gradient, float* sum) const;

  // With its scale taken as fixed, a norm is linear: y = scale × gains × centred(x) + bias.

  [[nodiscard]] float scale_for(const float* x) const;
  /// Makes of `x` what it adds to the output, for a scale of 1.
  void carry_forward(float* x) const;
  /// The transpose of that.
  void carry_back(float* direction) const;

 private:
  [[nodiscard]] int width() const { return gains.plan().columns; }
  [[nodiscard]] std::vector<float> centred(const float* x) const;
  [[nodiscard]] float mean_square(const float* x) const;
};

/// Turns each head's pair (x[i], x[i + dim/2]) by an angle that grows with the position.
class Rotary {
 public:
  explicit Rotary(const ModelConfig& config);

  /// Row i of what follows is at `positions[i]`. A family with learned positions is not turned.
  void place(const std::vector<int>& positions);
  void forward(Rows& heads) const { turn(heads, 1); }
  void backward(Rows& gradients) const { turn(gradients, -1); }

 private:
  void turn(Rows& heads, float sense) const;

  std::vector<double> frequencies_;
  Rows angles_;  ///< Each row's cosines, then its sines.
};

}  // namespace mm::model
