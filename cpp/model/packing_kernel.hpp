// A checkpoint's numbers, as they are stored once packed. A row of a matrix is a float, its scale,
// and then a signed byte for each weight. In a fine matrix, what that leaves of the row follows, in
// the same form, and so does what it leaves of any fine columns. Gains and biases stay floats.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mm::model {

using Bytes = std::vector<uint8_t>;

/// Where a checkpoint keeps a tensor.
struct Origin {
  std::string name;
  bool transposed = false;
  /// It may be one of several equal runs of outputs.
  int part = 0;
  int parts = 1;
};

/// A tensor that the model needs. A vector is one row.
struct PlannedTensor {
  std::string name;
  int rows = 0;
  int columns = 0;
  bool fine = false;                   ///< Whether it keeps a second byte for each weight.
  std::vector<int> fine_columns = {};  ///< Or else for those in these columns.
  bool floats = false;                 ///< Whether it is a vector, which is not rounded.
  int row_bytes = 0;                   ///< The size of one row once packed.
  Origin origin = {};
};

PlannedTensor plan_tensor(const std::string& name, int rows, int columns, bool fine = false,
                          const std::vector<int>& fine_columns = {});
PlannedTensor plan_vector(const std::string& name, int size);

/// How many weights in each row have a second byte.
inline int fine_width(const PlannedTensor& tensor) {
  return tensor.fine ? tensor.columns : static_cast<int>(tensor.fine_columns.size());
}

/// Packs whole rows of `tensor`. `precision` is float32, float16 or bfloat16.
Bytes pack_rows(const PlannedTensor& tensor, const std::string& precision, const Bytes& bytes);

/// Copies the weights of a packed row into row `row` of a matrix in panels, and gives its scale.
float unpack_row(std::span<const uint8_t> packed, int row, int stride, int8_t* panels);

}  // namespace mm::model
