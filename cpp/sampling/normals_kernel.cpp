// Each stage of Box–Muller is a loop of its own. One long loop takes twice the time: its constants
// do not fit in registers, and the processor cannot overlap its long chain of dependent steps.
#include <algorithm>
#include <array>
#include <cstdint>

#include "sampling/packed.hpp"
#include "sampling/random.hpp"

namespace mm {
namespace {

// Vectors taken through each stage at a time. It is even, because one word serves two angles.
constexpr int kNormalBatch = 64;

Bits4 xoshiro128_plus(std::array<Bits4, 4>& state) {
  auto& [a, b, c, d] = state;
  const Bits4 result = a + d;
  const Bits4 shifted = b << 9;
  c ^= a;
  d ^= b;
  b ^= c;
  a ^= d;
  c ^= shifted;
  d = (d << 11) | (d >> 21);
  return result;
}

/// Browsers rebuild a vector constant at every use, but keep a number like this in a register.
Int4 opaque(int32_t number) {
  const volatile int32_t hidden = number;
  return Int4{} + hidden;
}

/// √(−2 ln u × variance), for u uniform in (0, 1] from all but the sign of each word. That sign
/// picks the half of the circle.
void find_radii(const Int4* words, int count, float variance, Float4* radii) {
  constexpr int32_t kRootHalf = 0x3f3504f3;
  const Float4 one = opaque_one();
  const Int4 odd = opaque(1);
  const Int4 sign = opaque(INT32_MIN);
  const Int4 mantissa = opaque(0x7fffff);
  const Int4 root_half = opaque(kRootHalf);
  const Int4 origin = opaque(kRootHalf + (31 << 23));
  for (int i = 0; i < count; ++i) {
    const Int4 scaled = reinterpret<Int4>(to_float(words[i] | odd)) & ~sign;  // u × 2³¹
    // Split u into 2^exponent × (1 + f), with 1 + f between √½ and √2.
    const Int4 offset = scaled - origin;
    const Float4 f = reinterpret<Float4>((offset & mantissa) + root_half) - one;
    // A minimax fit of −2 ln(1 + f) / f.
    Float4 series = (f * (-0.353164F * variance)) + (0.541897F * variance);
    series = (series * f) - (0.672778F * variance);
    series = (series * f) + (0.998901F * variance);
    series = (series * f) - (1.999932F * variance);
    const Float4 square = (series * f) + (to_float(offset >> 23) * (-1.38629436F * variance));
    radii[i] = reinterpret<Float4>(reinterpret<Int4>(sqrt4(square)) | (words[i] & sign));
  }
}

/// The points at `radii` and `angles`, which run from −2¹⁵ to 2¹⁵ over half a circle.
void find_points(const Float4* radii, const Float4* angles, int count, Int4* points) {
  const Float4 one = opaque_one();
  for (int i = 0; i < count; ++i) {
    const Float4 square = angles[i] * angles[i];
    // Minimax fits, in quarter turns.
    Float4 sine = (square * (one * (0.0718605F * 0x1p-75F))) - (one * (0.6421128F * 0x1p-45F));
    sine = (sine * square) + (one * (1.5703200F * 0x1p-15F));
    Float4 cosine = (square * (one * (-0.0190957F * 0x1p-90F))) + (one * (0.2525802F * 0x1p-60F));
    cosine = (cosine * square) - (one * (1.2334845F * 0x1p-30F));
    cosine = (cosine * square) + (one * 0.9999933F);
    points[i] = pack_pair(radii[i] * cosine, (radii[i] * angles[i]) * sine, one);
  }
}

}  // namespace

NormalLanes::NormalLanes(Random seeds) {
  for (Bits4& word : state_) {
    for (int lane = 0; lane < kLanes; ++lane)
      word[lane] = static_cast<uint32_t>(seeds.bits() >> 32);
  }
}

void NormalLanes::fill(Int4* pairs, int count, float spread) {
  std::array<Int4, kNormalBatch> words;
  std::array<Float4, kNormalBatch> radii;
  std::array<Float4, kNormalBatch> angles;
  std::array<Bits4, 4> state = state_;

  for (; count > 0; count -= kNormalBatch, pairs += kNormalBatch) {
    const int batch = std::min(count, kNormalBatch);
    for (int i = 0; i < batch; i += 2) {
      words[i] = reinterpret<Int4>(xoshiro128_plus(state));
      words[i + 1] = reinterpret<Int4>(xoshiro128_plus(state));
      const auto turns = reinterpret<Int4>(xoshiro128_plus(state));
      angles[i] = even_coordinates(turns);
      angles[i + 1] = odd_coordinates(turns);
    }
    find_radii(words.data(), batch, spread * spread, radii.data());
    find_points(radii.data(), angles.data(), batch, pairs);
  }
  state_ = state;
}

}  // namespace mm
