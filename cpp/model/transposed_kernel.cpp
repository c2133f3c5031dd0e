#include "model/transposed_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "model/row_kernel.hpp"
#include "model/strassen_kernel.hpp"
#include "model/threads.hpp"
#include "simd.hpp"

namespace mm::model {
namespace {

/// A strip of this many rows stays in the cache while it is turned and multiplied.
constexpr int kStripRows = 192;

using Byte16 = int8_t __attribute__((vector_size(16)));

/// Turns 8 rows by 8 columns. Each 32-bit lane is a square of 2 by 2, so the lanes are transposed
/// and then the bytes within each.
void turn_square(const int8_t* from, int8_t* to) {
  std::array<Int4, 4> x;
  std::memcpy(x.data(), from, sizeof x);
  const Int4 a = __builtin_shufflevector(x[0], x[1], 0, 4, 1, 5);
  const Int4 b = __builtin_shufflevector(x[2], x[3], 0, 4, 1, 5);
  const Int4 c = __builtin_shufflevector(x[0], x[1], 2, 6, 3, 7);
  const Int4 d = __builtin_shufflevector(x[2], x[3], 2, 6, 3, 7);
  const auto put = [&](int pair, Int4 lanes) {
    const auto bytes = reinterpret<Byte16>(lanes);
    const Byte16 turned =
        __builtin_shufflevector(bytes, bytes, 0, 2, 1, 3, 4, 6, 5, 7, 8, 10, 9, 11, 12, 14, 13, 15);
    std::memcpy(to + (pair * sizeof turned), &turned, sizeof turned);
  };
  put(0, __builtin_shufflevector(a, b, 0, 1, 4, 5));
  put(1, __builtin_shufflevector(a, b, 2, 3, 6, 7));
  put(2, __builtin_shufflevector(c, d, 0, 1, 4, 5));
  put(3, __builtin_shufflevector(c, d, 2, 3, 6, 7));
}

/// The inputs to each strip in turn. The rows' scales now belong to columns, so they go in here.
QuantisedRows inputs_by_strip(const Panels<int8_t>& matrix, const Rows& inputs) {
  const int strips = (matrix.rows + kStripRows - 1) / kStripRows;
  QuantisedRows quantised(kStripRows, strips * inputs.count());
  in_parallel(strips, [&](int index, int /*thread*/) {
    const Panels<int8_t> strip = matrix.slice(index * kStripRows, kStripRows);
    std::array<float, kStripRows> scaled{};
    for (int i = 0, row = index * inputs.count(); i < inputs.count(); ++i, ++row) {
      std::copy_n(inputs[i] + (index * kStripRows), strip.rows, scaled.data());
      multiply_each(strip.scales, strip.rows, scaled.data());
      quantised.scales[row] =
          quantise_row(scaled.data(), strip.rows, kLargestInput, -INT8_MIN, quantised.numbers[row]);
    }
  });
  return quantised;
}

}  // namespace

void add_transposed(const Panels<int8_t>& matrix, const Rows& inputs, Rows& outputs) {
  const QuantisedRows quantised = inputs_by_strip(matrix, inputs);
  const int count = inputs.count();
  const Rows before = outputs;
  std::vector<int8_t> turned(static_cast<size_t>(kStripRows) * matrix.columns);
  const std::vector<float> ones(matrix.columns, 1);
  // Narrower shares of the columns would be read more slowly.
  const int shares = thread_count();
  in_parallel(shares, [&](int share, int /*thread*/) {
    const int left = padded(matrix.columns * share / shares);
    const int width = padded(matrix.columns * (share + 1) / shares) - left;
    int8_t* const to = turned.data() + (static_cast<size_t>(kStripRows) * left);
    for (int i = 0; i < count; ++i) std::copy_n(before[i] + left, width, outputs[i] + left);
    for (int first = 0; first < matrix.rows; first += kStripRows) {
      const int rows = std::min(kStripRows, matrix.rows - first);
      for (int row = 0; row < rows; row += kPanel) {
        const int8_t* from = matrix.numbers + panel_index(first + row, left, matrix.stride);
        for (int column = 0; column < width; column += kPanel, from += kPanel * kPanel)
          turn_square(from, to + panel_index(column, row, rows));
      }
      multiply(Panels<int8_t>{to, ones.data(), width, rows, rows},
               quantised.from(first / kStripRows * count, count),
               {outputs[0] + left, outputs.stride(), true});
    }
  });
}

}  // namespace mm::model
