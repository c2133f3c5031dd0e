#include "accuracy/moments.hpp"

#include <algorithm>
#include <cmath>

namespace mm {
namespace {

// Even, so that a gate's kink at similarity 0 falls between two.
constexpr int kMomentAngles = 400;

/// 1 + x + … + x^(count − 1), for x from 0 to 1.
double geometric_sum(double x, double count) {
  if (count <= 0) return 0;
  return x == 1 ? count : -std::expm1(count * std::log(x)) / (1 - x);
}

/// E[s⁴] / E[s²]² for the cosine of two random keys.
double cosine_kurtosis(double dim) { return 3 * dim / (dim + 2); }

}  // namespace

ReadMoments gated_moments(const Filling& filling, const Gate& gate, double sharpness) {
  // Angles from the perpendicular, as far as the fourth power of an exponential needs.
  const double width = 1 / std::sqrt(filling.dim);
  const double reach = std::min(M_PI / 2, width * (10 + (4 * sharpness * width)));
  const double log_signal = gate.log_signal(filling.query_similarity, sharpness);
  ReadMoments read = {.signal = 1};
  double area = 0;
  for (int i = 0; i < kMomentAngles; ++i) {
    const double angle = reach * (((2.0 * i) + 1) / kMomentAngles - 1);
    const double log_density = (filling.dim - 2) * std::log(std::cos(angle));
    const double weight = gate.weight(std::sin(angle), sharpness);
    const double log_size = std::log(std::abs(weight)) - log_signal;
    area += std::exp(log_density);
    for (int power = 1; power <= 4 && filling.memories > 1; ++power) {
      const double size = std::exp(log_density + (power * log_size));
      read.others[power - 1] += weight < 0 && power % 2 == 1 ? -size : size;
    }
  }
  for (double& moment : read.others) moment *= (filling.memories - 1) / area;
  return read;
}

ReadMoments least_squares_moments(const Filling& filling) {
  const double signal = std::min(1.0, filling.dim / filling.memories);
  const double squares = signal * (1 - signal);
  const double fourths = cosine_kurtosis(filling.dim) * squares * squares / filling.memories;
  return {.signal = signal, .others = {0, squares, 0, fourths}};
}

ReadMoments moments_at_age(const Filling& filling, const Writing& rule, double age) {
  const double d = filling.dim;
  const double cosine = filling.query_similarity;
  const bool wipes = rule.correction == Correction::kAlongKey;
  // What one write leaves of the query's squared length, and of its squared lean toward its key.
  const double kept = wipes ? 1 - (1 / d) : 1;
  const double lean_kept = wipes ? 1 - (2 / d) + (2 / (d * (d + 2))) : 1;
  const double length = std::pow(kept, age);
  const double square_signal =
      (length / d) + (((cosine * cosine) - (1 / d)) * std::pow(lean_kept, age));

  const double faded = std::pow(rule.decay, age);
  const double fading = rule.decay * rule.decay;
  const double passed = wipes ? std::max(0.0, length - square_signal) : 1;
  // The weights' mean squares fall by one factor a write, from the newest and from the first older.
  const double newest = 1 / d;
  const double first_older = faded * faded * fading * passed / d;
  const auto sum_of_powers = [&](int power) {
    const double factor = std::pow(fading * kept, power);
    return (std::pow(newest, power) * geometric_sum(factor, age)) +
           (std::pow(first_older, power) * geometric_sum(factor, filling.memories - 1 - age));
  };

  const double signal = cosine * length;
  return {.signal = faded * signal,
          .signal_variance = faded * faded * std::max(0.0, square_signal - (signal * signal)),
          .others = {0, sum_of_powers(1), 0, cosine_kurtosis(d) * sum_of_powers(2)}};
}

}  // namespace mm
