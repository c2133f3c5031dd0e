// One level of Strassen's method: seven products of quarters in place of eight. In whole numbers
// it is exact, so it gives the very bits of a plain product.
#include <array>
#include <cstring>
#include <memory>
#include <vector>

#include "model/sums.hpp"

namespace mm::model {
namespace {

constexpr int kProducts = 7;
constexpr int kFewestInputs = 24;

/// Sums of inputs or weights, in the order that the tiles read them. Left unset until written.
using Scratch = std::unique_ptr<int16_t[]>;  // NOLINT(modernize-avoid-c-arrays)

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

/// The inputs' factor of each product in turn. A quarter is `count` inputs by `columns`.
Scratch combine_inputs(const RowsOf<int16_t>& inputs, int count, int columns) {
  const size_t size = static_cast<size_t>(count) * columns;
  const size_t stride = inputs.stride();
  Scratch factors(new int16_t[kProducts * size]);
  int16_t* to = factors.get();
  for (int input = 0; input < count; input += kTileInputs) {
    const int16_t* top = inputs[input];
    const int16_t* bottom = inputs[count + input];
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
  return factors;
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
void multiply_factors(const int16_t* panels, const int16_t* x, int count, int columns, Sums* to) {
  const size_t size = static_cast<size_t>(kPanel) * columns;
  for (const int16_t* panel = panels; panel != panels + (kProducts * size); panel += size) {
    const int16_t* const end = panel + size;
    for (int input = 0; input < count; input += kTileInputs) {
      std::array<Sums, kTileInputs> sums;
      for (const int16_t* weights = panel; weights != end;
           weights += 2 * kPanel, x += 2 * kTileInputs) {
#pragma GCC unroll 4
        for (int i = 0; i < kTileInputs; ++i) sums[i].take(weights, x + (2 * i));
      }
#pragma GCC unroll 4
      for (const Sums& sum : sums) *to++ = sum;
    }
  }
}

}  // namespace

int multiply_by_strassen(const Panels<int8_t>& matrix, const QuantisedRows& inputs,
                         const Outputs& outputs) {
  const bool halves = matrix.rows % (2 * kPanel) == 0 && matrix.columns % (2 * kPanel) == 0;
  if (inputs.numbers.count() < kFewestInputs || !halves || outputs.add) return 0;
  const int count = inputs.numbers.count() / (2 * kTileInputs) * kTileInputs;
  const int columns = matrix.columns / 2;
  const size_t quarter = static_cast<size_t>(kPanel) * columns;
  const Scratch input_factors = combine_inputs(inputs.numbers, count, columns);
  const Scratch weight_factors(new int16_t[kProducts * quarter]);
  std::vector<Sums> products(static_cast<size_t>(kProducts) * count);

  const size_t stride = outputs.stride;
  for (int row = 0; row < matrix.rows; row += 2 * kPanel) {
    const int8_t* left = matrix.numbers + (static_cast<size_t>(row) * matrix.stride);
    combine_weights(left, left + (static_cast<size_t>(kPanel) * matrix.stride), quarter,
                    weight_factors.get());
    multiply_factors(weight_factors.get(), input_factors.get(), count, columns, products.data());
    const float* scales = matrix.scales + row;
    for (int i = 0; i < count; ++i) {
      const auto m = [&](int product) { return products[((product - 1) * count) + i]; };
      float* top = outputs.first + (i * stride) + row;
      float* bottom = top + (count * stride);
      (m(1) + m(4) - m(5) + m(7)).write(inputs.scales[i], scales, top, false);
      (m(3) + m(5)).write(inputs.scales[i], scales + kPanel, top + kPanel, false);
      (m(2) + m(4)).write(inputs.scales[count + i], scales, bottom, false);
      (m(1) - m(2) + m(3) + m(6))
          .write(inputs.scales[count + i], scales + kPanel, bottom + kPanel, false);
    }
  }
  return 2 * count;
}

}  // namespace mm::model
