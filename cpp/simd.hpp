// Four-lane vectors for hot loops. They take the ordinary operators, also with scalars, and compile
// to WebAssembly SIMD or to the native instruction set. Nothing here is fused or approximated by
// the hardware, so every platform gives the same bits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#else
#include <cmath>
#endif

namespace mm {

constexpr int kLanes = 4;

using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));
using Short8 = int16_t __attribute__((vector_size(16)));
using Bits4 = uint32_t __attribute__((vector_size(16)));

/// The same bits as another type.
template <typename To, typename From>
To reinterpret(From from) {
  return __builtin_bit_cast(To, from);
}

inline Float4 splat(float x) { return Float4{x, x, x, x}; }

/// `source` need not be aligned.
inline Float4 load4(const float* source) {
  Float4 x;
  std::memcpy(&x, source, sizeof x);
  return x;
}

inline void store4(float* destination, Float4 x) { std::memcpy(destination, &x, sizeof x); }

inline float sum_lanes(Float4 x) { return (x[0] + x[2]) + (x[1] + x[3]); }

inline Float4 to_float(Int4 x) { return __builtin_convertvector(x, Float4); }

/// `x` where a comparison's `mask` holds, and 0 elsewhere.
inline Float4 keep(Int4 mask, Float4 x) { return reinterpret<Float4>(mask & reinterpret<Int4>(x)); }

#ifdef __wasm_simd128__

inline Float4 max4(Float4 a, Float4 b) {
  return reinterpret<Float4>(wasm_f32x4_pmax(reinterpret<v128_t>(a), reinterpret<v128_t>(b)));
}

inline Float4 min4(Float4 a, Float4 b) {
  return reinterpret<Float4>(wasm_f32x4_pmin(reinterpret<v128_t>(a), reinterpret<v128_t>(b)));
}

inline Float4 sqrt4(Float4 x) {
  return reinterpret<Float4>(wasm_f32x4_sqrt(reinterpret<v128_t>(x)));
}

/// Each lane holds two signed 16-bit numbers; gives the dot product of each lane's two pairs.
inline Int4 dot_pairs(Int4 a, Int4 b) { return wasm_i32x4_dot_i16x8(a, b); }

#else

inline Float4 max4(Float4 a, Float4 b) { return a < b ? b : a; }

inline Float4 min4(Float4 a, Float4 b) { return b < a ? b : a; }

inline Float4 sqrt4(Float4 x) {
  return Float4{std::sqrt(x[0]), std::sqrt(x[1]), std::sqrt(x[2]), std::sqrt(x[3])};
}

inline Int4 dot_pairs(Int4 a, Int4 b) {
  const Int4 low_a = reinterpret<Int4>(reinterpret<Bits4>(a) << 16) >> 16;
  const Int4 low_b = reinterpret<Int4>(reinterpret<Bits4>(b) << 16) >> 16;
  return (low_a * low_b) + ((a >> 16) * (b >> 16));
}

#endif

/// The largest of `count` similarities, or −1 if there are none.
inline float largest_of(const float* similarities, int count) {
  Float4 lanes = splat(-1);
  int i = 0;
  for (; i + kLanes <= count; i += kLanes) {
    lanes = max4(lanes, load4(similarities + i));
  }
  for (; i < count; ++i) {
    lanes = max4(lanes, splat(similarities[i]));
  }
  return std::max({lanes[0], lanes[1], lanes[2], lanes[3]});
}

/// Adding 1.5 × 2²³ rounds a float to a whole number and leaves it in the low bits of the sum.
constexpr float kRoundingShift = 12582912.0F;

/// 2ˣ to a relative error of 3 × 10⁻⁷, for x from −125 to 127. Browsers rebuild a vector constant
/// at every use, so a hot loop passes an `opaque_one()`, and the coefficients stay in registers.
inline Float4 exp2_4(Float4 x, Float4 one = splat(1)) {
  const Float4 shifted = x + (one * kRoundingShift);
  const Float4 f = x - (shifted - (one * kRoundingShift));
  // A minimax fit of 2^f on [−½, ½].
  Float4 power = (f * (one * 1.32647272e-3F)) + (one * 9.67151299e-3F);
  power = (power * f) + (one * 5.55073358e-2F);
  power = (power * f) + (one * 2.40222424e-1F);
  power = (power * f) + (one * 6.93147004e-1F);
  power = (power * f) + one;
  return reinterpret<Float4>(reinterpret<Bits4>(power) + (reinterpret<Bits4>(shifted) << 23));
}

inline Float4 opaque_one() {
  const volatile float one = 1;
  return splat(one);
}

constexpr float kLog2E = 1.44269504F;

/// eˣ, with x held to [−86, 88] so that the result stays a normal float.
inline Float4 exp4(Float4 x) { return exp2_4(min4(max4(x, splat(-86)), splat(88)) * kLog2E); }

}  // namespace mm
