#include "keys/retrieval/maps.hpp"

#include <cmath>

#include "keys/given_keys.hpp"

namespace mm {
namespace {

/// Whitens, and makes zero of any coordinate that only repeats earlier ones.
Matrix inverse_cholesky_factor(const Matrix& key_scatter) {
  const auto dim = static_cast<int>(key_scatter.rows());
  const double faintest = kFaintestEnergy * key_scatter.diagonal().maxCoeff();
  Matrix inverse = Matrix::Zero(dim, dim);
  for (int row = 0; row < dim; ++row) {
    double unexplained = key_scatter(row, row);
    inverse(row, row) = 1;
    for (int earlier = 0; earlier < row; ++earlier) {
      const auto direction = inverse.row(earlier).head(earlier + 1);
      const double along = direction.dot(key_scatter.row(row).head(earlier + 1));
      inverse.row(row).head(earlier + 1) -= along * direction;
      unexplained -= along * along;
    }
    inverse.row(row) *= unexplained > faintest ? 1 / std::sqrt(unexplained) : 0;
  }
  return inverse.transpose();
}

}  // namespace

Matrix principal_map(const Matrix& key_scatter) { return symmetric_eigen(key_scatter).vectors; }

double relative_length(const Matrix& queries, const Matrix& keys) {
  const auto length = [](const Matrix& rows) {
    return rows.norm() / std::sqrt(static_cast<double>(rows.rows()));
  };
  return length(queries) / length(keys);
}

Matrix least_squares_map_of_gram(const Matrix& key_gram) {
  // This is many times quicker than eigenvectors, and the same if no direction is faint.
  Matrix map = inverse_cholesky_factor(key_gram);
  const bool whole = map.diagonal().minCoeff() > 0;
  if (whole && map.squaredNorm() * key_gram.trace() * kFaintestEnergy < 1) return map;
  return whitening_map(key_gram);
}

Matrix least_squares_map(const Matrix& keys) {
  Matrix map = least_squares_map_of_gram(smaller_gram(keys));
  if (keys.rows() > keys.cols()) return map;
  // K⁺ = Kᵀ(KKᵀ)⁺.
  return multiply(multiply(keys.transpose(), map), map.transpose());
}

}  // namespace mm
