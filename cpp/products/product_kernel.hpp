// Products of whole numbers, where the model, the sweeps and the searches spend their time. Their
// sums are exact, so an input's result does not depend on the inputs that share its product.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "products/rows.hpp"

namespace mm {

/// A matrix is kept as panels of `kPanel` rows. A panel goes by pairs of columns, so that one
/// instruction multiplies two inputs by four rows. This is where an entry lies.
constexpr size_t panel_index(int row, int column, int columns) {
  return (static_cast<size_t>(row / kPanel) * kPanel * columns) +
         static_cast<size_t>((column / 2 * 2 * kPanel) + (row % kPanel * 2) + (column % 2));
}

/// A matrix in panels, or its top left corner. Its rows are whole panels, and its columns pairs.
template <typename Number>
struct Panels {
  const Number* numbers;
  const float* scales;  ///< One a row.
  int rows;
  int columns;
  int stride;  ///< The columns of the whole matrix.

  /// At most `count` rows, from `first` on.
  [[nodiscard]] Panels slice(int first, int count) const {
    return {numbers + (static_cast<size_t>(first) * stride), scales + first,
            std::min(count, rows - first), columns, stride};
  }
};

/// Where a product goes: row i of the inputs gives the floats from `first + i * stride` on.
struct Outputs {
  float* first;
  int stride;
  bool add = false;  ///< Adds to what is there.
};

/// Each sum of whole numbers must fit in 32 bits.
void multiply(const Panels<int8_t>& matrix, const Inputs& inputs, const Outputs& outputs);
void multiply(const Panels<int16_t>& matrix, const Inputs& inputs, const Outputs& outputs);

}  // namespace mm
