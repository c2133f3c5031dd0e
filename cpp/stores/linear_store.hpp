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

/// The sum over rows of value × (key or dual)ᵀ, with a row for each coordinate of a value.
Matrix sum_of_outer_products(const Matrix& values, const Matrix& filed);

/// The dot product of every row of `a` with every row of `b`.
Matrix row_dot_products(const Matrix& a, const Matrix& b);

/// Each row scaled to length 1. A zero row has no direction, and stays zero.
Matrix with_unit_rows(Matrix rows);

// The least-squares store weights memory i by kᵢᵀC⁺q, with C = KᵀK.

/// Whether there are so few more keys than dimensions that C is too badly conditioned to use, and
/// the keys themselves must be factorised.
bool needs_the_keys(int memories, int dim);

/// The weights that each query gives to every key, a row for each query.
Matrix least_squares_weights(const Matrix& keys, const Matrix& queries);

/// The same when the queries are the first `queries` keys. Independent keys are then recalled
/// exactly: their weights are 0 and 1, with no rounding residue.
Matrix least_squares_weights_of_keys(const Matrix& keys, int queries);

/// C⁺q for each query. Its dot product with a key is that key's weight.
Matrix whiten_queries(const Matrix& gram, const Matrix& queries);

}  // namespace mm
