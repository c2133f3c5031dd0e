// The matrix types of the core. Eigen's products and decompositions are large and slow to compile,
// so each is instantiated once, in matrix.cpp.
#pragma once

#include <Eigen/Core>

namespace mm {

/// Keys and values are rows.
using Matrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using FloatMatrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXd;

/// A point in the plane, and a list of them.
using Pair = Eigen::Matrix<double, 1, 2, Eigen::RowMajor | Eigen::DontAlign>;
using Pairs = Eigen::Matrix<double, Eigen::Dynamic, 2, Eigen::RowMajor>;

struct SymmetricEigen {
  Vector values;   ///< Largest first.
  Matrix vectors;  ///< Unit columns, in the order of `values`.
};

Matrix multiply(const Matrix& a, const Matrix& b);

/// KᵀK, of size dim × dim.
Matrix gram(const Matrix& keys);

SymmetricEigen symmetric_eigen(const Matrix& symmetric);

/// Largest first. Several times faster than finding the vectors too.
Vector symmetric_eigenvalues(const Matrix& symmetric);

/// Each row of the result is the shortest mix of the rows of `m` that comes closest to the
/// same row of `targets`. Also gives the rank of `m`, which falls out of the same factorisation.
struct RowMix {
  Matrix weights;
  int rank = 0;
};
RowMix mix_rows(const Matrix& m, const Matrix& targets);

/// The Moore–Penrose inverse. Directions 10¹² times weaker than the strongest count as absent.
Matrix pseudo_inverse(const Matrix& m);

int rank(const Matrix& m);

}  // namespace mm
