#include "stores/linear_store.hpp"

#include <stdexcept>
#include <string>

#include "matrix.hpp"

namespace mm {

LinearStore as_linear(const Store& store) {
  if (!store.linear) {
    throw std::invalid_argument("store must be one matrix, and " + std::string(store.name) +
                                " is not");
  }
  return store.gated() ? LinearStore::kOuterProduct : LinearStore::kLeastSquares;
}

Matrix filing_vectors(LinearStore store, const Matrix& keys) {
  if (store == LinearStore::kOuterProduct) return keys;
  // With many keys, C is small and well conditioned. With few, forming it would square the
  // condition number, so the keys are inverted directly.
  if (keys.rows() >= 2 * keys.cols()) return multiply(keys, pseudo_inverse(gram(keys)));
  return pseudo_inverse(keys).transpose();
}

Matrix sum_of_outer_products(const Matrix& values, const Matrix& filed) {
  return multiply(values.transpose(), filed);
}

Matrix row_dot_products(const Matrix& a, const Matrix& b) { return multiply(a, b.transpose()); }

Matrix with_unit_rows(Matrix rows) {
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    const double length = rows.row(i).norm();
    if (length > 0) rows.row(i) /= length;
  }
  return rows;
}

}  // namespace mm
