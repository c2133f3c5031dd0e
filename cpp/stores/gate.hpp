// A gate turns a similarity into a weight. It is written once, as a formula that takes doubles or
// vectors, and `make_gate` derives the exact and the fast forms from it.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

#include "simd.hpp"

namespace mm {

/// Σw and Σw² over some memories, with every weight divided by e^log_scale. The scale lets sharp
/// exponentials be summed where the weights themselves would overflow or vanish.
struct WeightSums {
  double log_scale = 0;
  double sum = 0;
  double squares = 0;

  WeightSums& operator+=(const WeightSums& other) {
    if (log_scale == other.log_scale) {
      sum += other.sum;
      squares += other.squares;
    } else if (squares == 0) {
      *this = other;
    } else if (other.squares != 0) {
      const double common = std::max(log_scale, other.log_scale);
      const double ours = std::exp(log_scale - common);
      const double theirs = std::exp(other.log_scale - common);
      *this = {common, (sum * ours) + (other.sum * theirs),
               (squares * ours * ours) + (other.squares * theirs * theirs)};
    }
    return *this;
  }

  /// Adds a root sum of squares, given its logarithm, which is −∞ for nothing.
  void add_log_size(double log_size) {
    if (std::isfinite(log_size)) *this += WeightSums{log_size, 0, 1};
  }

  /// The logarithm of the interference (not of its square); −∞ if there is none. `shared_value`,
  /// from 0 to 1, is the share of each value's energy that all values have in common.
  [[nodiscard]] double log_interference(double shared_value = 0) const {
    return log_scale + (std::log(((1 - shared_value) * squares) + (shared_value * sum * sum)) / 2);
  }
};

struct Gate {
  /// g(s) in double precision. Even e^256 fits.
  double (*weight)(double similarity, double sharpness) = nullptr;

  /// Σw and Σw² over `count` similarities, in single precision: keep `count` to a few thousand and
  /// add the results. To leave out a query's own key, sum the runs on either side of it.
  WeightSums (*sum)(const float* similarities, int count, double sharpness) = nullptr;

  /// Writes g(s) / g(1) for `count` similarities. Room is needed, on both sides, for `count`
  /// rounded up to a multiple of four. Exponential weights stop falling at about 10⁻³⁷.
  void (*relative_weights)(const float* similarities, int count, double sharpness,
                           float* weights) = nullptr;

  /// ln g(s) for a query at `similarity` to its key. Finite even where g(s) underflows.
  [[nodiscard]] double log_signal(double similarity, double sharpness) const {
    return std::log(std::max(weight(similarity, sharpness), std::numeric_limits<double>::min()));
  }
};

namespace gate_detail {

/// Sums `weigh(s)` and its square. Two sets of sums halve the chain of dependent additions.
template <typename Weigh>
WeightSums sum_weights(const float* similarities, int count, Weigh weigh) {
  std::array<Float4, 2> sum{};
  std::array<Float4, 2> squares{};
  const auto add = [&](int set, Float4 weights) {
    sum[set] += weights;
    squares[set] += weights * weights;
  };
  const float* const end = similarities + count;
  for (; end - similarities >= ptrdiff_t{2} * kLanes; similarities += ptrdiff_t{2} * kLanes) {
    add(0, weigh(load4(similarities)));
    add(1, weigh(load4(similarities + kLanes)));
  }
  for (; similarities < end; ++similarities) {
    add(0, keep(Int4{-1, 0, 0, 0}, weigh(splat(*similarities))));
  }
  return {0, sum_lanes(sum[0] + sum[1]), sum_lanes(squares[0] + squares[1])};
}

template <typename Weigh>
void write_weights(const float* similarities, int count, float* weights, Weigh weigh) {
  for (int i = 0; i < count; i += kLanes) {
    store4(weights + i, weigh(load4(similarities + i)));
  }
}

}  // namespace gate_detail

/// `Formula` is a lambda (similarity, sharpness) with `auto` parameters and no captures. Its
/// square must fit in a float for similarities in [−1, 1] and sharpness up to 256.
template <typename Formula>
constexpr Gate make_gate(Formula /*formula*/) {
  return {
      .weight = [](double s, double sharpness) -> double { return Formula{}(s, sharpness); },
      .sum =
          [](const float* similarities, int count, double sharpness) {
            const Float4 beta = splat(static_cast<float>(sharpness));
            return gate_detail::sum_weights(similarities, count,
                                            [=](Float4 s) { return Formula{}(s, beta); });
          },
      .relative_weights =
          [](const float* similarities, int count, double sharpness, float* weights) {
            const Float4 beta = splat(static_cast<float>(sharpness));
            const auto scale = static_cast<float>(1 / Formula{}(1.0, sharpness));
            gate_detail::write_weights(similarities, count, weights,
                                       [=](Float4 s) { return Formula{}(s, beta) * scale; });
          },
  };
}

/// exp(sharpness × s). Its square outgrows a float, so it has its own sums.
Gate exponential_gate();

// What formulas may use besides arithmetic.

inline double positive_part(double s) { return std::max(s, 0.0); }
inline Float4 positive_part(Float4 s) { return max4(s, Float4{}); }

inline double logistic(double s) { return 1 / (1 + std::exp(-s)); }

/// A minimax fit, good to 10⁻⁷ for s in [−1, 1].
inline Float4 logistic(Float4 s) {
  const Float4 square = s * s;
  return 0.5F +
         (s * (0.24999942F +
               (square * (-0.02082541F + (square * (0.00205393F + (square * -0.00016942F)))))));
}

}  // namespace mm
