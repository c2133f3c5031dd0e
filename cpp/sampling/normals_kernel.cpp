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

constexpr uint32_t kSignBit = 0x80000000;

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

/// −2 ln u × variance, for u uniform in (0, 1], from all but the sign of `random`.
Float4 square_radius(Int4 random, float variance) {
  const Bits4 scaled = reinterpret<Bits4>(to_float(random | 1)) & ~kSignBit;  // u × 2³¹
  // Split u into 2^exponent × (1 + f), with 1 + f between √½ and √2.
  constexpr int32_t kRootHalf = 0x3f3504f3;
  const Int4 offset = reinterpret<Int4>(scaled) - (kRootHalf + (31 << 23));
  const Float4 f = reinterpret<Float4>((offset & 0x7fffff) + kRootHalf) - 1.0F;
  // A minimax fit of −2 ln(1 + f) / f.
  Float4 series = (f * (-0.353164F * variance)) + (0.541897F * variance);
  series = (series * f) - (0.672778F * variance);
  series = (series * f) + (0.998901F * variance);
  series = (series * f) - (1.999932F * variance);
  return (series * f) + (to_float(offset >> 23) * (-1.38629436F * variance));
}

/// The point at `radius` and `angle`, which runs from −2¹⁵ to 2¹⁵ over half a circle.
Int4 point_on_circle(Float4 radius, Float4 angle) {
  const Float4 square = angle * angle;
  // Minimax fits, in quarter turns.
  Float4 sine = (square * (0.0718605F * 0x1p-75F)) - (0.6421128F * 0x1p-45F);
  sine = (sine * square) + (1.5703200F * 0x1p-15F);
  Float4 cosine = (square * (-0.0190957F * 0x1p-90F)) + (0.2525802F * 0x1p-60F);
  cosine = (cosine * square) - (1.2334845F * 0x1p-30F);
  cosine = (cosine * square) + 0.9999933F;
  return pack_pair(radius * cosine, (radius * angle) * sine);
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
    for (int i = 0; i < batch; ++i) {
      // The word's sign picks the half of the circle.
      const auto radius = reinterpret<Bits4>(sqrt4(square_radius(words[i], spread * spread)));
      radii[i] = reinterpret<Float4>(radius | (reinterpret<Bits4>(words[i]) & kSignBit));
    }
    for (int i = 0; i < batch; ++i) pairs[i] = point_on_circle(radii[i], angles[i]);
  }
  state_ = state;
}

}  // namespace mm
