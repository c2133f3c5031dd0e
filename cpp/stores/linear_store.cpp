#include "stores/linear_store.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <string>
#include <utility>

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

// Beyond this margin the condition number of C is a few hundred at most.
bool needs_the_keys(int memories, int dim) { return memories <= dim + std::max(32, dim / 4); }

Matrix least_squares_weights(const Matrix& keys, const Matrix& queries) {
  return mix_rows(keys, queries).weights;
}

Matrix least_squares_weights_of_keys(const Matrix& keys, int queries) {
  RowMix mix = mix_rows(keys, keys.topRows(queries));
  if (mix.rank == keys.rows()) {
    mix.weights.setIdentity();
  }
  return std::move(mix.weights);
}

Matrix whiten_queries(const Matrix& gram, const Matrix& queries) {
  // Skewed keys make the diagonal span many orders of magnitude. Evening it out first keeps faint
  // coordinates from being taken for absent ones.
  Vector scales(gram.rows());
  for (int i = 0; i < scales.size(); ++i) {
    scales[i] = gram(i, i) > 0 ? 1 / std::sqrt(gram(i, i)) : 0;
  }
  const auto even = scales.asDiagonal();
  return mix_rows(even * gram * even, queries * even).weights * even;
}

}  // namespace mm
