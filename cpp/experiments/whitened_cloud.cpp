#include "experiments/whitened_cloud.hpp"

#include <cmath>

#include "checks.hpp"
#include "limits.hpp"
#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

/// The keys times √(C⁺), and how many dimensions they span.
struct EvenedKeys {
  Matrix keys;
  Eigen::Index rank;
};

EvenedKeys even_out(const Matrix& keys) {
  // Rounding leaves eigenvalues near 1e-16 of the largest; the steepest skew, 1e-13 or more.
  constexpr double kSmallestEigenvalue = 1e-14;
  const auto [squares, directions] = symmetric_eigen(gram(keys));
  Matrix scaled = directions;
  Eigen::Index spanned = 0;
  for (Eigen::Index i = 0; i < squares.size(); ++i) {
    const bool kept = i < keys.rows() && squares(i) > kSmallestEigenvalue * squares(0);
    scaled.col(i) *= kept ? 1 / std::sqrt(squares(i)) : 0;
    if (kept) ++spanned;
  }
  // Rotating back keeps each coordinate in its place, so the two clouds can be compared.
  return {.keys = multiply(keys, row_dot_products(scaled, directions)), .rank = spanned};
}

int typical_along_first_coordinate(const Matrix& keys) {
  const double typical = keys.col(0).norm() / std::sqrt(keys.rows());
  int nearest = 0;
  for (int i = 1; i < keys.rows(); ++i) {
    if (std::abs(keys(i, 0) - typical) < std::abs(keys(nearest, 0) - typical)) nearest = i;
  }
  return nearest;
}

KeyCloud cloud_of(const Matrix& keys, int target) {
  KeyCloud cloud;
  cloud.points.resize(keys.rows(), 2);
  cloud.points.col(0) = keys.col(0);
  cloud.points.col(1) = keys.col(keys.cols() - 1);
  for (int i = 0; i < 2; ++i) cloud.spread(i) = cloud.points.col(i).norm() / std::sqrt(keys.rows());
  const double unit = cloud.spread.maxCoeff();
  cloud.points /= unit;
  cloud.spread /= unit;

  Matrix weights = row_dot_products(keys, keys);
  cloud.weights = weights.row(target).transpose() / weights(target, target);
  const double signal = weights.diagonal().norm();
  weights.diagonal().setZero();
  cloud.ratio = weights.norm() / signal;
  return cloud;
}

}  // namespace

WhitenedCloud whiten_skewed_keys(const CloudSettings& settings) {
  kFigureDimLimit.within(settings.dim);
  check_range("memories", settings.memories, 2, 1024);
  kKeySkewLimit.within(settings.key_skew);
  const Matrix keys =
      random_keys({.seed = settings.seed, .dim = settings.dim, .skew = settings.key_skew}, 0,
                  settings.memories);
  const int target = typical_along_first_coordinate(keys);
  const EvenedKeys evened = even_out(keys);
  WhitenedCloud result{
      .target = target, .before = cloud_of(keys, target), .after = cloud_of(evened.keys, target)};
  // Independent keys come out at right angles: anything left is rounding.
  if (evened.rank == settings.memories) result.after.ratio = 0;
  return result;
}

Matrix sample_keys(const KeySample& sample) {
  check_range("count", sample.count, 1, 4096);
  const KeySource source{.seed = sample.seed,
                         .dim = kFigureDimLimit.whole(sample.dim),
                         .skew = kKeySkewLimit.within(sample.key_skew)};
  return random_keys(source, 0, sample.count);
}

}  // namespace mm
