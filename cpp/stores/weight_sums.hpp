#pragma once

#include <algorithm>
#include <cmath>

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

}  // namespace mm
