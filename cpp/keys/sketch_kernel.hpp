// Finds close pairs without comparing keys. A key's sketch has a bit for each of some random
// directions, which says on which side the key lies. Two keys differ in a share of the bits that is
// about their angle over π (Charikar, 2002), and counting those takes a few instructions.
#pragma once

#include <cstdint>
#include <vector>

#include "matrix.hpp"
#include "serial.hpp"

namespace mm {

constexpr int kSketchWordBits = 64;
constexpr int kMostSketchWords = 4;

/// A sketch is never larger than its key.
constexpr int sketch_words(int dim) { return dim < 2 * kMostSketchWords ? 1 : kMostSketchWords; }

struct Directions {
  FloatMatrix vectors;         ///< Unit rows, a multiple of 64.
  std::vector<float> centres;  ///< Where the mean key lies along each.

  MM_SERIALISED(vectors, centres)
};

/// Each key's words, end to end.
std::vector<uint64_t> sketch_keys(const FloatMatrix& keys, const Directions& directions);

/// Two keys' numbers, and above them how many bits differ, so that the closest sort first.
struct SketchPair {
  static constexpr int kNumberBits = 26;

  static uint64_t pack(uint64_t distance, uint64_t first, uint64_t second) {
    return (((distance << kNumberBits) | first) << kNumberBits) | second;
  }
  static int distance(uint64_t packed) { return static_cast<int>(packed >> (2 * kNumberBits)); }
  static int first(uint64_t packed) { return second(packed >> kNumberBits); }
  static int second(uint64_t packed) { return static_cast<int>(packed % (1 << kNumberBits)); }
};

struct SketchScan {
  int leaders;     ///< Each of the first so many sketches is compared…
  int window;      ///< …with as many of those that follow it.
  uint64_t bound;  ///< Candidates from here up are not wanted.
  int most;

  MM_SERIALISED(leaders, window, bound, most)
};

/// The closest candidates, ascending. `numbers` has one for each sketch.
std::vector<uint64_t> scan_sketches(const std::vector<uint64_t>& sketches,
                                    const std::vector<int>& numbers, const SketchScan& scan);

}  // namespace mm
