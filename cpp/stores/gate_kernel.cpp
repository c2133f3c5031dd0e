#include <cmath>

#include "stores/gate.hpp"

namespace mm {
namespace {

// Up to this sharpness, a few thousand squared weights sum to a normal float with no rescaling.
constexpr double kPlainSharpness = 40;

// Weights this many halvings below the largest add nothing, and their squares would be subnormal.
constexpr float kFaintestPower = -60;

/// `exp2_4` over `kFactorsLeft`. Its polynomial is in factors here, which need not wait for one
/// another, and their leading coefficient is left for the sums.
Float4 exp2_by_factors(Float4 x, Float4 one) {
  const Float4 shift = one * (kRoundingShift - 10);
  const Float4 shifted = x + shift;
  const Float4 f = x - (shifted - shift);
  const Float4 first = ((f - (one * 0.67890644F)) * f) + (one * 20.368958F);
  const Float4 second = ((f + (one * 4.798183F)) * f) + (one * 11.668549F);
  const Float4 power = first * (f + (one * 3.1718748F)) * second;
  return reinterpret<Float4>(reinterpret<Bits4>(power) + (reinterpret<Bits4>(shifted) << 23));
}
constexpr double kFactorsLeft = 1024 / 753.8790283203125;

WeightSums sum_exponentials(const float* similarities, int count, double sharpness) {
  const auto rate = static_cast<float>(sharpness * M_LOG2E);
  if (sharpness <= kPlainSharpness) {
    const Float4 one = opaque_one();
    const WeightSums sums = gate_detail::sum_weights(
        similarities, count, [=](Float4 s) { return exp2_by_factors(s * rate, one); });
    return {0, sums.sum * kFactorsLeft, sums.squares * kFactorsLeft * kFactorsLeft};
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
