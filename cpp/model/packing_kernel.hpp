// A checkpoint's numbers, as they are stored once packed. A row of a matrix is a float, its scale,
// and then a signed byte for each weight. In a fine matrix, what that leaves of the row follows, in
// the same form. The gains of a norm stay floats.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mm::model {

using Bytes = std::vector<uint8_t>;

/// A tensor that the model needs. A vector is one row.
struct PlannedTensor {
  std::string name;  ///< As in the checkpoint.
  int rows = 0;
  int columns = 0;
  bool fine = false;  ///< Whether it keeps a second byte for each weight.
  int row_bytes = 0;  ///< The size of one row once packed.
};

PlannedTensor plan_tensor(std::string name, int rows, int columns, bool fine = false);

inline bool holds_gains(const PlannedTensor& tensor) {
  return tensor.name.ends_with("norm.weight");
}

/// Packs whole rows of `tensor`. `precision` is float32, float16 or bfloat16.
Bytes pack_rows(const PlannedTensor& tensor, const std::string& precision, const Bytes& bytes);

/// Copies the weights of a packed row into row `row` of a matrix in panels, and gives its scale.
float unpack_row(std::span<const uint8_t> packed, int row, int stride, int8_t* panels);

}  // namespace mm::model
