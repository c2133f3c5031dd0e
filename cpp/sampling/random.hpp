#pragma once

#include <array>
#include <cstdint>
#include <numeric>
#include <utility>
#include <vector>

#include "checks.hpp"
#include "simd.hpp"

namespace mm {

/// A seeded stream of random numbers (SplitMix64). Unlike the distributions of <random>, it draws
/// the same numbers with every standard library.
class Random {
 public:
  /// Each (seed, stream, index) has its own sequence. `stream` names a purpose, such as values or
  /// initial weights, and `index` counts within it. Streams from 2³¹ up belong to keys and queries.
  Random(uint32_t seed, uint32_t stream, uint32_t index = 0);

  uint64_t bits();

  /// In [0, 1).
  double uniform();

  /// Mean 0 and variance 1.
  double normal();

  /// A whole number from 0 to n − 1, for n of at least 1.
  int below(int n);

 private:
  uint64_t state_;
};

// The random streams of the training experiments.
constexpr uint32_t kLabelStream = 0x7000'0001;
constexpr uint32_t kFeatureStream = 0x7000'0003;
constexpr uint32_t kDatabaseStream = 0x7000'0004;
constexpr uint32_t kInitialWeightStream = 0x7000'0005;

/// 0 to `count` − 1, in a random order.
inline std::vector<int> shuffled(int count, uint32_t seed, uint32_t stream) {
  check_whole("count", count, 0, 1e7);
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  Random random(seed, stream);
  for (int i = 0; i < count; ++i) std::swap(order[i], order[i + random.below(count - i)]);
  return order;
}

/// Four streams of normal numbers, rounded to 16 bits: xoshiro128+ in each lane, through
/// Box–Muller. Its polynomials are as accurate as 16 bits can show, about one part in 10⁴.
class NormalLanes {
 public:
  /// No pair lies more standard deviations than this from the origin: √(2 ln 2³¹).
  static constexpr double kLargestRadius = 6.556;

  explicit NormalLanes(Random seeds);

  /// Writes `count` vectors, with two independent numbers of standard deviation `spread` in each
  /// lane. A smaller count gives the first of the same numbers.
  void fill(Int4* pairs, int count, float spread);

 private:
  std::array<Bits4, 4> state_{};
};

}  // namespace mm
