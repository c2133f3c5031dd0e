#include <cmath>

#include "stores/gate.hpp"

namespace mm {
namespace {

// Up to this sharpness, a few thousand squared weights sum to a normal float with no rescaling.
constexpr double kPlainSharpness = 40;

// Weights this many halvings below the largest add nothing, and their squares would be subnormal.
constexpr float kFaintestPower = -60;

WeightSums sum_exponentials(const float* similarities, int count, double sharpness) {
  const auto rate = static_cast<float>(sharpness * M_LOG2E);
  if (sharpness <= kPlainSharpness) {
    const Float4 one = opaque_one();
    return gate_detail::sum_weights(similarities, count,
                                    [=](Float4 s) { return exp2_4(s * rate, one); });
  }
  const float largest = largest_of(similarities, count);
  WeightSums sums = gate_detail::sum_weights(similarities, count, [=](Float4 s) {
    return exp2_4(max4((s - largest) * rate, splat(kFaintestPower)));
  });
  sums.log_scale = sharpness * largest;
  return sums;
}

void write_exponentials(const float* similarities, int count, double sharpness, float* weights) {
  const auto beta = static_cast<float>(sharpness);
  gate_detail::write_weights(similarities, count, weights,
                             [=](Float4 s) { return exp4((s - 1.0F) * beta); });
}

}  // namespace

Gate exponential_gate() {
  return {.weight = [](double s, double sharpness) { return std::exp(sharpness * s); },
          .sum = sum_exponentials,
          .relative_weights = write_exponentials};
}

}  // namespace mm
