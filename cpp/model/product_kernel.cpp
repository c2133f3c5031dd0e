#include "model/product_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "model/row_kernel.hpp"
#include "model/sums.hpp"
#include "simd.hpp"

namespace mm::model {
namespace {

/// `kInputs` inputs, each `stride` after the last, times one panel.
template <int kInputs, typename Number>
std::array<Sums, kInputs> tile(const Number* weights, const int16_t* x, size_t stride,
                               int columns) {
  std::array<Sums, kInputs> sums;
  const int16_t* const end = x + columns;
  if constexpr (kInputs == 1) {
    // One chain of additions could not keep up with memory.
    Sums odd;
    for (; x != end; x += 8, weights += 8 * kPanel) {
      sums[0].take(weights, x);
      odd.take(weights + (2 * kPanel), x + 2);
      sums[0].take(weights + (4 * kPanel), x + 4);
      odd.take(weights + (6 * kPanel), x + 6);
    }
    return {sums[0] + odd};
  }
  // Unrolled further, V8 would load ahead and run out of registers.
  for (; x != end; x += 2, weights += 2 * kPanel) {
#pragma GCC unroll 4
    for (int i = 0; i < kInputs; ++i) sums[i].take(weights, x + (i * stride));
  }
  return sums;
}

/// Multiplies the inputs from `first` on, in the largest tiles that fit.
template <bool kAdd, int kInputs = kTileInputs, typename Number>
void multiply_tiles(const Panels<Number>& given, const QuantisedRows& inputs,
                    const Outputs& outputs, int first = 0) {
  // Copies, or each store would make the compiler load them again.
  const Panels<Number> matrix = given;
  const auto [results, results_stride, add] = outputs;
  const int16_t* const numbers = inputs.numbers[0];
  const float* const scales = inputs.scales.data();
  const size_t stride = inputs.numbers.stride();
  const int count = inputs.numbers.count();
  const int end = count - ((count - first) % kInputs);
  for (int row = 0; end > first && row < matrix.rows; row += kPanel) {
    const Number* weights = matrix.numbers + (static_cast<size_t>(row) * matrix.stride);
    float* y = results + (static_cast<size_t>(first) * results_stride) + row;
    for (int input = first; input != end; input += kInputs) {
      const auto sums = tile<kInputs>(weights, numbers + (input * stride), stride, matrix.columns);
#pragma GCC unroll 4
      for (int i = 0; i < kInputs; ++i, y += results_stride) {
        sums[i].write(scales[input + i], matrix.scales + row, y, kAdd);
      }
    }
  }
  if constexpr (kInputs > 1) {
    if (end < count) multiply_tiles<kAdd, kInputs - 1>(matrix, inputs, outputs, end);
  }
}

template <typename Number>
void multiply_from(int first, const Panels<Number>& matrix, const QuantisedRows& inputs,
                   const Outputs& outputs) {
  // A few panels at a time, so that inputs left over from the tiles find them still in the cache.
  constexpr int kRowsAtOnce = 8 * kPanel;
  const auto run = outputs.add ? multiply_tiles<true, kTileInputs, Number>
                               : multiply_tiles<false, kTileInputs, Number>;
  for (int row = 0; row < matrix.rows; row += kRowsAtOnce) {
    run({matrix.numbers + (static_cast<size_t>(row) * matrix.stride), matrix.scales + row,
         std::min(kRowsAtOnce, matrix.rows - row), matrix.columns, matrix.stride},
        inputs, {outputs.first + row, outputs.stride}, first);
  }
}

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

}  // namespace

void multiply(const Panels<int16_t>& matrix, const QuantisedRows& inputs, const Outputs& outputs) {
  multiply_from(0, matrix, inputs, outputs);
}

void multiply(const Panels<int8_t>& matrix, const QuantisedRows& inputs, const Outputs& outputs) {
  const int done = multiply_by_strassen(matrix, inputs, outputs);
  if (done < inputs.numbers.count()) multiply_from(done, matrix, inputs, outputs);
}

void add_transposed(const Panels<int8_t>& matrix, const Rows& inputs, Rows& outputs) {
  std::vector<int8_t> strip(static_cast<size_t>(kStripRows) * matrix.columns);
  const std::vector<float> ones(matrix.columns, 1);
  std::array<float, kStripRows> scaled{};
  QuantisedRows quantised(kStripRows);
  quantised.resize(inputs.count());
  for (int first = 0; first < matrix.rows; first += kStripRows) {
    const int rows = std::min(kStripRows, matrix.rows - first);
    for (int row = 0; row < rows; row += kPanel) {
      const int8_t* from = matrix.numbers + panel_index(first + row, 0, matrix.stride);
      for (int column = 0; column < matrix.columns; column += kPanel, from += kPanel * kPanel) {
        turn_square(from, strip.data() + panel_index(column, row, rows));
      }
    }
    // The rows' scales now belong to columns, so they go into the inputs.
    for (int i = 0; i < inputs.count(); ++i) {
      std::copy_n(inputs[i] + first, rows, scaled.data());
      multiply_each(matrix.scales + first, rows, scaled.data());
      quantised.scales[i] =
          quantise_row(scaled.data(), rows, kLargestInput, -INT8_MIN, quantised.numbers[i]);
    }
    multiply(Panels<int8_t>{strip.data(), ones.data(), matrix.columns, rows, rows}, quantised,
             {outputs[0], outputs.stride(), true});
  }
}

}  // namespace mm::model
