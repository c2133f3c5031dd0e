#include "matrix.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

namespace mm {
namespace {

// Well above rounding error, and well below the weakest coordinate of the most skewed keys.
constexpr double kRankThreshold = 1e-12;

}  // namespace

Matrix multiply(const Matrix& a, const Matrix& b) {
  Matrix product(a.rows(), b.cols());
  product.noalias() = a * b;
  return product;
}

Matrix gram(const Matrix& keys) { return multiply(keys.transpose(), keys); }

SymmetricEigen symmetric_eigen(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric);
  return {solver.eigenvalues().reverse(), solver.eigenvectors().rowwise().reverse()};
}

Vector symmetric_eigenvalues(const Matrix& symmetric) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(symmetric, Eigen::EigenvaluesOnly);
  return solver.eigenvalues().reverse();
}

RowMix mix_rows(const Matrix& m, const Matrix& targets) {
  if (m.isZero(0)) {
    return {Matrix::Zero(targets.rows(), m.rows()), 0};
  }
  Eigen::CompleteOrthogonalDecomposition<Eigen::MatrixXd> factors;
  factors.setThreshold(kRankThreshold);
  factors.compute(Eigen::MatrixXd(m.transpose()));
  const Eigen::MatrixXd columns = factors.solve(Eigen::MatrixXd(targets.transpose()));
  return {columns.transpose(), static_cast<int>(factors.rank())};
}

Matrix pseudo_inverse(const Matrix& m) {
  return mix_rows(m, Matrix::Identity(m.cols(), m.cols())).weights;
}

int rank(const Matrix& m) { return mix_rows(m, Matrix::Zero(1, m.cols())).rank; }

}  // namespace mm
