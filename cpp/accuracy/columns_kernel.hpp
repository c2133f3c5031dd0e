// The hot loops of a batch. Its matrices have one column a query, padded with zeros.
#pragma once

#include <cstddef>

#include "matrix.hpp"

namespace mm {

/// A batch's matrices have a multiple of this many columns.
constexpr int kColumnsAtOnce = 16;

/// Four rows of a matrix, however it is laid out.
struct FourRows {
  const float* first;
  ptrdiff_t row_stride;
  ptrdiff_t column_stride;
  int columns;
};

/// Writes four rows of `rows` × `columns` into `product`, from row `first` on.
void multiply_four(const FourRows& rows, const FloatMatrix& columns, FloatMatrix& product,
                   int first);

/// Writes each column's dot product with a unit `key`, whose coordinates are `stride` apart. It
/// then takes the share `wipe` of that direction out of each column.
void pass_key(const float* key, ptrdiff_t stride, float wipe, FloatMatrix& columns, float* dots);

/// Scales each column that is not zero to length 1, and multiplies its `scales` by what it was.
void rescale_columns(FloatMatrix& columns, double* scales);

/// Adds `part`, each column times its `scales`, to as many rows as `total` has.
void add_scaled(const FloatMatrix& part, const double* scales, Matrix& total);

}  // namespace mm
