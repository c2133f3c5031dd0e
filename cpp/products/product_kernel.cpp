#include "products/product_kernel.hpp"

#include <array>
#include <cstddef>

#include "products/sums.hpp"

namespace mm {
namespace {

/// `kInputs` inputs, each `stride` after the last, times one panel.
template <int kInputs, typename Number>
std::array<PanelSums, kInputs> tile(const Number* weights, const int16_t* x, size_t stride,
                                    int columns) {
  std::array<PanelSums, kInputs> sums;
  const int16_t* const end = x + columns;
  if constexpr (kInputs == 1) {
    // One chain of additions could not keep up with memory.
    PanelSums odd;
    for (const int16_t* const last = end - (columns % 8); x != last;
         x += 8, weights += 8 * kPanel) {
      sums[0].take(weights, x);
      odd.take(weights + (2 * kPanel), x + 2);
      sums[0].take(weights + (4 * kPanel), x + 4);
      odd.take(weights + (6 * kPanel), x + 6);
    }
    sums[0] = sums[0] + odd;
  }
  // Unrolled further, V8 would load ahead and run out of registers.
  for (; x != end; x += 2, weights += 2 * kPanel) {
#pragma GCC unroll 4
    for (int i = 0; i < kInputs; ++i) sums[i].take(weights, x + (i * stride));
  }
  return sums;
}

/// Multiplies the inputs from `first` on, in the largest tiles that fit.
template <int kInputs, typename Number>
void multiply_tiles(const Panels<Number>& given, const Inputs& inputs, const Outputs& outputs,
                    int first) {
  // Copies, or each store would make the compiler load them again.
  const Panels<Number> matrix = given;
  const auto [results, results_stride, add] = outputs;
  const auto [numbers, scales, count, stride] = inputs;
  const int end = count - ((count - first) % kInputs);
  for (int row = 0; end > first && row < matrix.rows; row += kPanel) {
    const Number* weights = matrix.numbers + (static_cast<size_t>(row) * matrix.stride);
    float* y = results + (static_cast<size_t>(first) * results_stride) + row;
    for (int input = first; input != end; input += kInputs) {
      const auto sums =
          tile<kInputs>(weights, numbers + (ptrdiff_t{input} * stride), stride, matrix.columns);
#pragma GCC unroll 4
      for (int i = 0; i < kInputs; ++i, y += results_stride) {
        sums[i].write(scales[input + i], matrix.scales + row, y, add);
      }
    }
  }
  if constexpr (kInputs > 1) {
    if (end < count) multiply_tiles<kInputs - 1>(matrix, inputs, outputs, end);
  }
}

template <typename Number>
void multiply_panels(const Panels<Number>& matrix, const Inputs& inputs, const Outputs& outputs) {
  // A few panels at a time, so that inputs left over from the tiles find them still in the cache.
  constexpr int kRowsAtOnce = 8 * kPanel;
  for (int row = 0; row < matrix.rows; row += kRowsAtOnce) {
    multiply_tiles<kTileInputs>(matrix.slice(row, kRowsAtOnce), inputs,
                                {outputs.first + row, outputs.stride, outputs.add}, 0);
  }
}

}  // namespace

void multiply(const Panels<int8_t>& matrix, const Inputs& inputs, const Outputs& outputs) {
  multiply_panels(matrix, inputs, outputs);
}

void multiply(const Panels<int16_t>& matrix, const Inputs& inputs, const Outputs& outputs) {
  multiply_panels(matrix, inputs, outputs);
}

}  // namespace mm
