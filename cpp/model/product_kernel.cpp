#include "model/product_kernel.hpp"

#include <array>
#include <cstring>
#include <vector>

#include "simd.hpp"

namespace mm::model {
namespace {

/// With two vectors of sums for each, this many inputs fill the 16 registers of x86-64.
constexpr int kTileInputs = 4;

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

/// The sums of one input with the rows of one panel.
struct Sums {
  Int4 low = {};
  Int4 high = {};

  template <typename Number>
  void add(const Number* weights, const int16_t* inputs) {
    const Int4 pair = splat_pair(inputs);
    low += dot_pairs(load_weights(weights), pair);
    high += dot_pairs(load_weights(weights + kPanel), pair);
  }
};

/// `kInputs` inputs, each `stride` after the last, times one panel.
template <int kInputs, typename Number>
std::array<Sums, kInputs> tile(const Number* weights, const int16_t* x, size_t stride, int columns) {
  std::array<Sums, kInputs> sums;
  const int16_t* const end = x + columns;
  if constexpr (kInputs == 1) {
    // One chain of additions could not keep up with memory.
    Sums odd;
    for (; x != end; x += 8, weights += 8 * kPanel) {
      sums[0].add(weights, x);
      odd.add(weights + (2 * kPanel), x + 2);
      sums[0].add(weights + (4 * kPanel), x + 4);
      odd.add(weights + (6 * kPanel), x + 6);
    }
    return {{{sums[0].low + odd.low, sums[0].high + odd.high}}};
  }
  // Unrolled further, V8 would load ahead and run out of registers.
  for (; x != end; x += 2, weights += 2 * kPanel) {
#pragma GCC unroll 4
    for (int i = 0; i < kInputs; ++i) sums[i].add(weights, x + (i * stride));
  }
  return sums;
}

/// The panel at `row` times the inputs from `input` on, in the largest tiles that fit.
template <int kInputs = kTileInputs, typename Number>
[[gnu::noinline]] void multiply_panel(const Panels<Number>& matrix, int row, const WholeRows& inputs,
                    const Outputs& outputs, int input = 0) {
  const Number* weights = matrix.numbers + (static_cast<size_t>(row) * matrix.stride);
  const float* scales = matrix.scales + row;
  const int count = inputs.numbers.count();
  for (; input + kInputs <= count; input += kInputs) {
    const auto sums = tile<kInputs>(weights, inputs.numbers[input], inputs.numbers.stride(), matrix.columns);
    const Float4 low_scales = load4(scales);
    const Float4 high_scales = load4(scales + kLanes);
    const float* input_scales = &inputs.scales[input];
    const auto [first, stride, add] = outputs;
    float* y = first + (static_cast<size_t>(input) * stride) + row;
#pragma GCC unroll 4
    for (int i = 0; i < kInputs; ++i, y += stride) {
      const Float4 low = to_float(sums[i].low) * input_scales[i] * low_scales;
      const Float4 high = to_float(sums[i].high) * input_scales[i] * high_scales;
      store4(y, add ? load4(y) + low : low);
      store4(y + kLanes, add ? load4(y + kLanes) + high : high);
    }
  }
  if constexpr (kInputs > 1) {
    if (input < count) multiply_panel<kInputs - 1>(matrix, row, inputs, outputs, input);
  }
}

}  // namespace

void multiply(const Panels<int16_t>& matrix, const WholeRows& inputs, const Outputs& outputs) {
  for (int row = 0; row < matrix.rows; row += kPanel) multiply_panel(matrix, row, inputs, outputs);
}

void multiply(const Panels<int8_t>& matrix, const WholeRows& inputs, const Outputs& outputs) {
  if (inputs.numbers.count() <= 8 * kTileInputs) {
    for (int row = 0; row < matrix.rows; row += kPanel) multiply_panel(matrix, row, inputs, outputs);
    return;
  }
  // Many inputs repay widening each panel to 16 bits once.
  std::vector<int16_t> wide(static_cast<size_t>(kPanel) * matrix.columns);
  for (int row = 0; row < matrix.rows; row += kPanel) {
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
