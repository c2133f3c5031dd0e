#include "keys/leverage.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "keys/given_keys.hpp"

namespace mm {
namespace {

/// A Cholesky factor with pivoting: `factor` times its transpose is the matrix, and the rows named
/// by `pivots` form a lower triangle. Eigen's LDLT does not reveal the rank, and its other
/// decompositions take ten times as long, at every point of a curve.
struct GramRoot {
  Matrix factor;
  std::vector<int> pivots;
};

GramRoot gram_root(const Matrix& symmetric) {
  const auto size = static_cast<int>(symmetric.rows());
  GramRoot root{Matrix::Zero(size, size), {}};
  Vector unexplained = symmetric.diagonal();
  const double faintest = kFaintestEnergy * unexplained.maxCoeff();
  std::vector<bool> used(size);

  for (int step = 0; step < size; ++step) {
    int pivot = 0;
    if (unexplained.maxCoeff(&pivot) <= faintest) {
      break;
    }
    const double length = std::sqrt(unexplained[pivot]);
    const auto pivot_row = root.factor.row(pivot).head(step);
    for (int row = 0; row < size; ++row) {
      if (!used[row]) {
        const double explained = root.factor.row(row).head(step).dot(pivot_row);
        root.factor(row, step) = (symmetric(pivot, row) - explained) / length;
        unexplained[row] -= root.factor(row, step) * root.factor(row, step);
      }
    }
    used[pivot] = true;
    unexplained[pivot] = 0;
    root.pivots.push_back(pivot);
  }
  return root;
}

struct LeverageSums {
  double signal = 0;
  double interference = 0;

  void add(const GramRoot& root, const Matrix& queries) {
    // Coordinates that are not pivots depend on those that are, and change no projection.
    Vector whitened(root.pivots.size());
    for (int query = 0; query < queries.rows(); ++query) {
      for (int step = 0; step < whitened.size(); ++step) {
        const int pivot = root.pivots[step];
        const double explained = root.factor.row(pivot).head(step).dot(whitened.head(step));
        whitened[step] = (queries(query, pivot) - explained) / root.factor(pivot, step);
      }
      const double leverage = std::min(whitened.squaredNorm(), 1.0);
      signal += leverage * leverage;
      interference += leverage * (1 - leverage);
    }
  }

  void add_every_key(const Matrix& keys) {
    const GramRoot root = gram_root(smaller_gram(keys));
    const auto independent = static_cast<int>(root.pivots.size());
    if (independent == keys.rows()) {
      signal += independent;
    } else if (keys.rows() > keys.cols()) {
      add(root, keys);
    } else {
      // The root of KKᵀ holds the same keys in fewer coordinates.
      const Matrix narrow = root.factor.leftCols(independent);
      add(gram_root(gram(narrow)), narrow);
    }
  }

  [[nodiscard]] double ratio() const { return std::sqrt(interference / signal); }
};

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

double least_squares_ratio_of_subsets(const Matrix& keys, int memories) {
  LeverageSums sums;
  for (int first = 0; first + memories <= keys.rows(); first += memories) {
    sums.add_every_key(keys.middleRows(first, memories));
  }
  return sums.ratio();
}

Leverages least_squares_of_sample(const Matrix& key_gram, const Matrix& queries,
                                  const std::optional<Leverages>& before) {
  LeverageSums sums;
  if (before) sums = {before->signal, before->interference};
  sums.add(gram_root(key_gram), queries);
  return {sums.signal, sums.interference, sums.ratio()};
}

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
