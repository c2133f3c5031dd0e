#pragma once

#include <cstdint>

#include "matrix.hpp"
#include "stores/stores.hpp"

namespace mm {

/// The two stores that are a single matrix. Both are a sum of outer products; they differ in the
/// vector that each value is filed under.
enum class LinearStore : std::uint8_t { kOuterProduct, kLeastSquares };

/// Throws std::invalid_argument unless `store` is linear.
LinearStore as_linear(const Store& store);

/// The vector each value is filed under, as rows: its key, or its key's dual. A memory's weight in
/// a read is the dot product of this vector with the query.
Matrix filing_vectors(LinearStore store, const Matrix& keys);

/// The sum over rows of value × filing vectorᵀ, with a row for each coordinate of a value.
Matrix sum_of_outer_products(const Matrix& values, const Matrix& filed);

/// The dot product of every row of `a` with every row of `b`.
Matrix row_dot_products(const Matrix& a, const Matrix& b);

/// Each row scaled to length 1. A zero row has no direction, and stays zero.
Matrix with_unit_rows(Matrix rows);

}  // namespace mm
