#include "model/strassen_kernel.hpp"

#include <array>
#include <cstring>

#include "model/threads.hpp"

namespace mm::model {
namespace {

constexpr int kProducts = 7;
constexpr int kFewestInputs = 24;

Short8 load_shorts(const auto* numbers) { return reinterpret<Short8>(load_weights(numbers)); }

void store_shorts(int16_t* to, Short8 x) { std::memcpy(to, &x, sizeof x); }

/// Eight columns of four inputs, as four pairs of columns that each hold all four inputs.
std::array<Short8, 4> interleave(const int16_t* x, size_t stride) {
  const auto zip = [](Int4 a, Int4 b) {
    return std::array{__builtin_shufflevector(a, b, 0, 4, 1, 5),
                      __builtin_shufflevector(a, b, 2, 6, 3, 7)};
  };
  const auto even = zip(load_weights(x), load_weights(x + (2 * stride)));
  const auto odd = zip(load_weights(x + stride), load_weights(x + (3 * stride)));
  const auto low = zip(even[0], odd[0]);
  const auto high = zip(even[1], odd[1]);
  return {reinterpret<Short8>(low[0]), reinterpret<Short8>(low[1]), reinterpret<Short8>(high[0]),
          reinterpret<Short8>(high[1])};
}

/// The weights' factor of each product in turn, from two panels. A quarter has `size` weights.
void combine_weights(const int8_t* left, const int8_t* right, size_t size, int16_t* to) {
  for (const int8_t* const end = left + size; left != end;
       left += kPanel, right += kPanel, to += kPanel) {
    const Short8 b11 = load_shorts(left);
    const Short8 b21 = load_shorts(left + size);
    const Short8 b12 = load_shorts(right);
    const Short8 b22 = load_shorts(right + size);
    store_shorts(to, b11 + b22);
    store_shorts(to + size, b11);
    store_shorts(to + (2 * size), b12 - b22);
    store_shorts(to + (3 * size), b21 - b11);
    store_shorts(to + (4 * size), b22);
    store_shorts(to + (5 * size), b11 + b12);
    store_shorts(to + (6 * size), b21 + b22);
  }
}

/// Fills `count` sums for each of the products.
void multiply_factors(const int16_t* panels, const int16_t* x, int count, int columns,
                      PanelSums* to) {
  const size_t size = static_cast<size_t>(kPanel) * columns;
  for (const int16_t* panel = panels; panel != panels + (kProducts * size); panel += size) {
    const int16_t* const end = panel + size;
    for (int input = 0; input < count; input += kTileInputs) {
      std::array<PanelSums, kTileInputs> sums;
      for (const int16_t* weights = panel; weights != end;
           weights += 2 * kPanel, x += 2 * kTileInputs) {
#pragma GCC unroll 4
        for (int i = 0; i < kTileInputs; ++i) sums[i].take(weights, x + (2 * i));
      }
#pragma GCC unroll 4
      for (const PanelSums& sum : sums) *to++ = sum;
    }
  }
}

int quarter_count(const RowsOf<int16_t>& inputs) {
  const bool repays = inputs.count() >= kFewestInputs && inputs.stride() % (2 * kPanel) == 0;
  return repays ? inputs.count() / (2 * kTileInputs) * kTileInputs : 0;
}

}  // namespace

Strassen::Strassen(const QuantisedRows& inputs)
    : inputs_(inputs),
      count_(quarter_count(inputs.numbers)),
      columns_(inputs.numbers.stride() / 2) {
  if (count_ == 0) return;
  const size_t products = kProducts;
  input_factors_.reset(new int16_t[products * count_ * columns_]);
  weight_factors_.reset(new int16_t[products * thread_count() * kPanel * columns_]);
  products_.resize(products * thread_count() * count_);
  in_parallel(count_ / kTileInputs,
              [&](int tile, int /*thread*/) { combine_inputs(tile * kTileInputs); });
}

void Strassen::combine_inputs(int input) const {
  const int columns = columns_;
  const size_t size = static_cast<size_t>(count_) * columns;
  const size_t stride = inputs_.numbers.stride();
  int16_t* to = &input_factors_[static_cast<size_t>(input) * columns];
  const int16_t* top = inputs_.numbers[input];
  const int16_t* bottom = inputs_.numbers[count_ + input];
  for (int column = 0; column < columns; column += kPanel) {
    const auto a11 = interleave(top + column, stride);
    const auto a12 = interleave(top + columns + column, stride);
    const auto a21 = interleave(bottom + column, stride);
    const auto a22 = interleave(bottom + columns + column, stride);
#pragma GCC unroll 4
    for (int i = 0; i < 4; ++i, to += kPanel) {
      store_shorts(to, a11[i] + a22[i]);
      store_shorts(to + size, a21[i] + a22[i]);
      store_shorts(to + (2 * size), a11[i]);
      store_shorts(to + (3 * size), a22[i]);
      store_shorts(to + (4 * size), a11[i] + a12[i]);
      store_shorts(to + (5 * size), a21[i] - a11[i]);
      store_shorts(to + (6 * size), a12[i] - a22[i]);
    }
  }
}

void Strassen::multiply_two_panels(const Panels<int8_t>& matrix, int row, const Outputs& outputs,
                                   int thread) const {
  const int count = count_;
  const size_t quarter = static_cast<size_t>(kPanel) * columns_;
  int16_t* const weight_factors = &weight_factors_[quarter * kProducts * thread];
  PanelSums* const products = &products_[static_cast<size_t>(count) * kProducts * thread];
  const int8_t* left = matrix.numbers + (static_cast<size_t>(row) * matrix.stride);
  combine_weights(left, left + (static_cast<size_t>(kPanel) * matrix.stride), quarter,
                  weight_factors);
  multiply_factors(weight_factors, input_factors_.get(), count, columns_, products);

  const size_t stride = outputs.stride;
  const float* const input_scales = inputs_.scales.data();
  const float* const scales = matrix.scales + row;
  for (int i = 0; i < count; ++i) {
    const auto m = [&](int product) { return products[((product - 1) * count) + i]; };
    float* top = outputs.first + (i * stride) + row;
    float* bottom = top + (count * stride);
    (m(1) + m(4) - m(5) + m(7)).write(input_scales[i], scales, top, false);
    (m(3) + m(5)).write(input_scales[i], scales + kPanel, top + kPanel, false);
    (m(2) + m(4)).write(input_scales[count + i], scales, bottom, false);
    (m(1) - m(2) + m(3) + m(6))
        .write(input_scales[count + i], scales + kPanel, bottom + kPanel, false);
  }
}

void Strassen::multiply(const Panels<int8_t>& matrix, const Outputs& outputs, int thread) const {
  const int done = matrix.rows % (2 * kPanel) == 0 ? 2 * count_ : 0;
  for (int row = 0; done > 0 && row < matrix.rows; row += 2 * kPanel)
    multiply_two_panels(matrix, row, outputs, thread);
  mm::multiply(matrix, inputs_.from(done, inputs_.numbers.count() - done),
               {outputs.first + (static_cast<size_t>(done) * outputs.stride), outputs.stride});
}

}  // namespace mm::model
