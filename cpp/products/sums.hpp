// The innermost step of every product.
#pragma once

#include <cstdint>
#include <cstring>

#include "products/rows.hpp"
#include "simd.hpp"

namespace mm {

/// With two vectors of sums for each, this many inputs fill the 16 registers of x86-64.
constexpr int kTileInputs = 4;

inline Int4 load_weights(const int16_t* weights) {
  Int4 x;
  std::memcpy(&x, weights, sizeof x);
  return x;
}

inline Int4 load_weights(const int8_t* weights) {
#ifdef __wasm_simd128__
  return wasm_i16x8_load8x8(weights);
#else
  using Byte8 = int8_t __attribute__((vector_size(8)));
  Byte8 x;
  std::memcpy(&x, weights, sizeof x);
  return reinterpret<Int4>(__builtin_convertvector(x, Short8));
#endif
}

inline Int4 splat_pair(const int16_t* inputs) {
  int32_t pair = 0;
  std::memcpy(&pair, inputs, sizeof pair);
  return Int4{pair, pair, pair, pair};
}

/// The sums of one input with the rows of one panel. They are unsigned so that they may wrap: a
/// result that fits in 32 bits is then right whatever its parts came to.
struct PanelSums {
  Bits4 low = {};
  Bits4 high = {};

  PanelSums operator+(const PanelSums& other) const { return {low + other.low, high + other.high}; }
  PanelSums operator-(const PanelSums& other) const { return {low - other.low, high - other.high}; }

  /// Gives the eight outputs, or with `add`, adds them to `y`.
  void write(float input_scale, const float* scales, float* y, bool add) const {
    const Float4 first = to_float(reinterpret<Int4>(low)) * input_scale * load4(scales);
    const Float4 second = to_float(reinterpret<Int4>(high)) * input_scale * load4(scales + kLanes);
    store4(y, add ? load4(y) + first : first);
    store4(y + kLanes, add ? load4(y + kLanes) + second : second);
  }

  template <typename Number>
  void take(const Number* weights, const int16_t* inputs) {
    const Int4 pair = splat_pair(inputs);
    low += reinterpret<Bits4>(dot_pairs(load_weights(weights), pair));
    high += reinterpret<Bits4>(dot_pairs(load_weights(weights + kPanel), pair));
  }
};

}  // namespace mm
