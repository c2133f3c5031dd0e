#include "keys/sketch_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

#include "keys/similarity_kernel.hpp"

namespace mm {
namespace {

template <int kWords>
void scan_words(const uint64_t* sketches, const std::vector<int>& numbers, SketchScan scan,
                std::vector<uint64_t>& found) {
  for (int leader = 0; leader < scan.leaders; ++leader) {
    std::array<uint64_t, kWords> own{};
    std::copy_n(sketches + (leader * kWords), kWords, own.begin());
    const int farthest = SketchPair::distance(scan.bound);
    const int end = std::min(static_cast<int>(numbers.size()), leader + 1 + scan.window);
    const uint64_t* other = sketches + ((leader + 1) * kWords);
    for (int place = leader + 1; place < end; ++place, other += kWords) {
      int distance = 0;
#pragma GCC unroll 4
      for (int word = 0; word < kWords; ++word) distance += std::popcount(own[word] ^ other[word]);
      if (distance > farthest) continue;
      const auto [first, second] = std::minmax(numbers[leader], numbers[place]);
      const uint64_t candidate = SketchPair::pack(distance, first, second);
      if (candidate < scan.bound) found.push_back(candidate);
    }
    if (static_cast<int>(found.size()) > 2 * scan.most) {
      std::sort(found.begin(), found.end());
      scan.bound = found[scan.most];
      found.resize(scan.most);
    }
  }
}

}  // namespace

std::vector<uint64_t> sketch_keys(const FloatMatrix& keys, const Directions& directions) {
  const auto bits = static_cast<int>(directions.centres.size());
  const auto count = static_cast<int>(keys.rows());
  Similarities along(keys, directions.vectors);
  std::vector<uint64_t> sketches;
  for (int key = 0; key < count; ++key) {
    const std::span<float> row = along.rough(key, bits);
    uint64_t word = 0;
    for (int bit = 0; bit < bits; ++bit) {
      word = (word << 1) | static_cast<uint64_t>(row[bit] > directions.centres[bit]);
      if ((bit + 1) % kSketchWordBits == 0) sketches.push_back(word);
    }
  }
  return sketches;
}

std::vector<uint64_t> scan_sketches(const std::vector<uint64_t>& sketches,
                                    const std::vector<int>& numbers, const SketchScan& scan) {
  const auto scan_all =
      sketches.size() == numbers.size() ? scan_words<1> : scan_words<kMostSketchWords>;
  std::vector<uint64_t> found;
  scan_all(sketches.data(), numbers, scan, found);
  std::sort(found.begin(), found.end());
  found.resize(std::min<size_t>(found.size(), scan.most));
  return found;
}

}  // namespace mm
