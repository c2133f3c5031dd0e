// Chooses the vectors that new values are filed under, in an MLP's second matrix.
#pragma once

#include <optional>
#include <vector>

#include "matrix.hpp"
#include "model/gram_kernel.hpp"

namespace mm::model {

/// What least squares is asked for: the least |new keys' errors|² + keep × |old keys' change|² +
/// ridge × the mean |new key|² × |the change to the matrix|².
struct Penalties {
  double keep = 0;   ///< At least 0.
  double ridge = 0;  ///< Above 0.
};

/// Gathers new keys, each to be given one of a few values, and old keys, which should get none.
class LeastSquares {
 public:
  LeastSquares(int dim, int values);

  /// `values` says which value each key is to get. Some 64 keys take 20 ms.
  void add_new(const Keys& keys, const std::vector<int>& values);
  void add_old(const Keys& keys);

  /// For each value, the sum of k / |k|² over its keys.
  [[nodiscard]] Keys outer_product() const;

  /// Gives a vector for each value, or nothing if it must be called again with the same `fit`.
  std::optional<Keys> least_squares(const Penalties& fit);

 private:
  [[nodiscard]] FloatMatrix stacked(const Keys& keys) const;

  int dim_;
  Gram new_, old_;
  std::optional<Gram> solving_;
  Matrix sums_, scaled_sums_;  ///< Of k, and of k / |k|², a row for each value.
  double energy_ = 0;
  int count_ = 0;
};

}  // namespace mm::model
