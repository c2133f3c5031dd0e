#include "model/product_kernel.hpp"

#include <cstring>
#include <vector>

#include "simd.hpp"

namespace mm::model {
namespace {

/// With two vectors of sums for each, this many inputs fill the 16 registers of x86-64.
constexpr int kTileInputs = 4;
/// A lone input waits on memory, which serves several streams faster than one.
constexpr int kLonePanels = 4;

Int4 load_weights(const int16_t* weights) {
  Int4 x;
  std::memcpy(&x, weights, sizeof x);
  return x;
}

Int4 load_weights(const int8_t* weights) {
#ifdef __wasm_simd128__
  return wasm_i16x8_load8x8(weights);
#else
  using Byte8 = int8_t __attribute__((vector_size(8)));
  using Wide8 = int16_t __attribute__((vector_size(16)));
  Byte8 x;
  std::memcpy(&x, weights, sizeof x);
  return reinterpret<Int4>(__builtin_convertvector(x, Wide8));
#endif
}

Int4 splat_pair(const int16_t* inputs) {
  int32_t pair = 0;
  std::memcpy(&pair, inputs, sizeof pair);
  return Int4{pair, pair, pair, pair};
}

/// `kInputs` inputs from `input` on, times `kPanels` panels from row `row` on.
template <int kInputs, int kPanels, typename Number>
[[gnu::noinline]] void tile(const Panels<Number>& matrix, int row, const WholeRows& inputs,
                            int input, const Outputs& outputs) {
  constexpr int kVectors = 2 * kPanels;
  const Number* weights = matrix.numbers + (static_cast<size_t>(row) * matrix.stride);
  const size_t panel_size = static_cast<size_t>(kPanel) * matrix.stride;
  const int16_t* x = inputs.numbers[input];
  const int16_t* const end = x + matrix.columns;
  const size_t stride = inputs.numbers.stride();
  Int4 sums[kInputs][kVectors] = {};
  for (; x != end; x += 2, weights += 2 * kPanel) {
#pragma GCC unroll 8
    for (int i = 0; i < kInputs; ++i) {
      const Int4 pair = splat_pair(x + (i * stride));
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        sums[i][v] +=
            dot_pairs(load_weights(weights + (v / 2 * panel_size) + (v % 2 * kPanel)), pair);
      }
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < kInputs; ++i) {
    float* y = outputs.first + (static_cast<size_t>(input + i) * outputs.stride) + row;
    const Float4 scale = splat(inputs.scales[input + i]);
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const Float4 sum = to_float(sums[i][v]) * scale * load4(matrix.scales + row + (v * kLanes));
      store4(y + (v * kLanes), outputs.add ? load4(y + (v * kLanes)) + sum : sum);
    }
  }
}

/// One panel times the inputs from `input` on, in the largest tiles that fit.
template <int kInputs = kTileInputs, typename Number>
void multiply_panel(const Panels<Number>& matrix, int row, const WholeRows& inputs,
                    const Outputs& outputs, int input = 0) {
  for (; input + kInputs <= inputs.numbers.count(); input += kInputs) {
    tile<kInputs, 1>(matrix, row, inputs, input, outputs);
  }
  if constexpr (kInputs > 1) multiply_panel<kInputs - 1>(matrix, row, inputs, outputs, input);
}

}  // namespace

void multiply(const Panels<int16_t>& matrix, const WholeRows& inputs, const Outputs& outputs) {
  for (int row = 0; row < matrix.rows; row += kPanel) multiply_panel(matrix, row, inputs, outputs);
}

void multiply(const Panels<int8_t>& matrix, const WholeRows& inputs, const Outputs& outputs) {
  const int count = inputs.numbers.count();
  int row = 0;
  for (; count == 1 && row + (kLonePanels * kPanel) <= matrix.rows; row += kLonePanels * kPanel) {
    tile<1, kLonePanels>(matrix, row, inputs, 0, outputs);
  }
  if (count <= 4 * kTileInputs) {
    for (; row < matrix.rows; row += kPanel) multiply_panel(matrix, row, inputs, outputs);
    return;
  }
  // Many inputs repay widening each panel to 16 bits once.
  std::vector<int16_t> wide(static_cast<size_t>(kPanel) * matrix.columns);
  for (; row < matrix.rows; row += kPanel) {
    const int8_t* narrow = matrix.numbers + (static_cast<size_t>(row) * matrix.stride);
    int16_t* const end = wide.data() + wide.size();
    for (int16_t* to = wide.data(); to != end; to += kPanel, narrow += kPanel) {
      const Int4 weights = load_weights(narrow);
      std::memcpy(to, &weights, sizeof weights);
    }
    multiply(
        Panels<int16_t>{wide.data(), matrix.scales + row, kPanel, matrix.columns, matrix.columns},
        inputs, {outputs.first + row, outputs.stride, outputs.add});
  }
}

}  // namespace mm::model
