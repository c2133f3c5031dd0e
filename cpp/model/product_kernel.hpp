// Products of whole numbers, where the model spends its time. Their sums are exact, so a token's
// result does not depend on the tokens that share its product.
#pragma once

#include <cstddef>
#include <cstdint>

#include "model/rows.hpp"

namespace mm::model {

/// A matrix is kept as panels of `kPanel` rows. A panel goes by pairs of columns, so that one
/// instruction multiplies two inputs by four rows. This is where an entry lies.
constexpr size_t panel_index(int row, int column, int columns) {
  return (static_cast<size_t>(row / kPanel) * kPanel * columns) +
         static_cast<size_t>((column / 2 * 2 * kPanel) + (row % kPanel * 2) + (column % 2));
}

/// A matrix in panels, or its top left corner. All three sizes are whole panels.
template <typename Number>
struct Panels {
  const Number* numbers;
  const float* scales;  ///< One a row.
  int rows;
  int columns;
  int stride;  ///< The columns of the whole matrix.
};

/// Where a product goes: row i of the inputs gives the floats from `first + i * stride` on.
struct Outputs {
  float* first;
  int stride;
  bool add = false;  ///< Adds to what is there.
};

void multiply(const Panels<int8_t>& matrix, const QuantisedRows& inputs, const Outputs& outputs);
void multiply(const Panels<int16_t>& matrix, const QuantisedRows& inputs, const Outputs& outputs);

/// Adds to each of `outputs` the matrix's rows, weighted by the same row of `inputs`.
void add_transposed(const Panels<int8_t>& matrix, const Rows& inputs, Rows& outputs);

}  // namespace mm::model
