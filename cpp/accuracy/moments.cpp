#include "accuracy/moments.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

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

/// The weights that a gate gives to random keys, in units of the signal, on a grid of angles.
class GateWeights {
 public:
  GateWeights(const Filling& filling, const Gate& gate, double sharpness)
      : gate_(&gate),
        sharpness_(sharpness),
        log_signal_(gate.log_signal(filling.query_similarity, sharpness)) {
    // Angles from the perpendicular, as far as the fourth power of an exponential needs.
    const double width = 1 / std::sqrt(filling.dim);
    reach_ = std::min(M_PI / 2, width * (10 + (4 * sharpness * width)));
    double area = 0;
    for (int i = 0; i < kMomentAngles; ++i) {
      const double log_density = (filling.dim - 2) * std::log(std::cos(angle_at(i + 0.5)));
      cells_.push_back(powers_at(i + 0.5, log_density));
      area += cells_.back()[0];
    }
    for (Powers& cell : cells_) {
      for (double& power : cell) power /= area;
    }
  }

  /// A read of `count` keys that are all short of `place` on the grid.
  [[nodiscard]] ReadMoments below(double place, double count) const {
    Powers sums{};
    for (int i = 0; i < place; ++i) {
      for (size_t k = 0; k < sums.size(); ++k) sums[k] += std::min(1.0, place - i) * cells_[i][k];
    }
    ReadMoments read = {.signal = 1};
    for (size_t k = 1; count > 0 && k < sums.size(); ++k)
      read.others[k - 1] = count * sums[k] / sums[0];
    return read;
  }

  /// The place that a random key passes with this `chance`.
  [[nodiscard]] double place_passed(double chance) const {
    int i = kMomentAngles - 1;
    for (; i > 0 && chance > cells_[i][0]; --i) chance -= cells_[i][0];
    return i + 1 - (chance / cells_[i][0]);
  }

  [[nodiscard]] double weight_at(double place) const { return powers_at(place, 0)[1]; }

 private:
  /// A chance, times a weight to the powers 0 to 4.
  using Powers = std::array<double, 5>;

  [[nodiscard]] double angle_at(double place) const {
    return reach_ * ((2 * place / kMomentAngles) - 1);
  }

  [[nodiscard]] Powers powers_at(double place, double log_density) const {
    const double weight = gate_->weight(std::sin(angle_at(place)), sharpness_);
    const double log_size = std::log(std::abs(weight)) - log_signal_;
    Powers powers = {std::exp(log_density)};
    for (int power = 1; power <= 4; ++power) {
      const double size = std::exp(log_density + (power * log_size));
      powers[power] = weight < 0 && power % 2 == 1 ? -size : size;
    }
    return powers;
  }

  const Gate* gate_;
  double sharpness_;
  double log_signal_;
  double reach_ = 0;
  std::vector<Powers> cells_;
};

}  // namespace

ReadMoments gated_moments(const Filling& filling, const Gate& gate, double sharpness) {
  return GateWeights(filling, gate, sharpness).below(kMomentAngles, filling.memories - 1);
}

std::vector<ReadOutcome> gated_outcomes(const Filling& filling, const Gate& gate,
                                        double sharpness) {
  const GateWeights weights(filling, gate, sharpness);
  const double others = filling.memories - 1;
  if (others < 1) return {{1, weights.below(kMomentAngles, others)}};
  std::vector<ReadOutcome> outcomes;
  // Finer toward the rare reads with a very near neighbour, which decide a high accuracy.
  for (double left = 1; left > 0;) {
    const double share = left < 1e-4 ? left : std::min(0.08, 0.4 * left);
    const double place = weights.place_passed(-std::expm1(std::log1p((share / 2) - left) / others));
    outcomes.push_back({share, weights.below(place, others - 1)});
    outcomes.back().read.neighbour = weights.weight_at(place);
    left -= share;
  }
  return outcomes;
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
  const double wiped = rule.wiped();
  // What one write leaves of the query's squared length, and of its squared lean toward its key.
  const double kept = 1 - (rule.wiped_square() / d);
  const double lean_kept = 1 - (2 * wiped / d) + (2 * wiped * wiped / (d * (d + 2)));
  const double length = std::pow(kept, age);
  const double square_signal =
      (length / d) + (((cosine * cosine) - (1 / d)) * std::pow(lean_kept, age));

  const double faded = rule.strength * std::pow(rule.decay, age);
  const double fading = rule.decay * rule.decay;
  const double passed = std::max(0.0, length - (rule.wiped_square() * square_signal));
  // The weights' mean squares fall by one factor a write, from the newest and from the first older.
  const double newest = rule.strength * rule.strength / d;
  const double first_older = faded * faded * fading * passed / d;
  const auto sum_of_powers = [&](int power) {
    const double factor = std::pow(fading * kept, power);
    return (std::pow(newest, power) * geometric_sum(factor, age)) +
           (std::pow(first_older, power) * geometric_sum(factor, filling.memories - 1 - age));
  };

  const double signal = cosine * std::pow(1 - (wiped / d), age);
  return {.signal = faded * signal,
          .signal_variance = faded * faded * std::max(0.0, square_signal - (signal * signal)),
          .others = {0, sum_of_powers(1), 0, cosine_kurtosis(d) * sum_of_powers(2)}};
}

}  // namespace mm
