#include "keys/pair_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "keys/similarity_kernel.hpp"
#include "limits.hpp"
#include "simd.hpp"
#include "stores/stores.hpp"

namespace mm {
namespace {

// Binning costs more than all the gates together, and by now the histogram has millions of pairs.
// The keys are shuffled, so every eighth is a fair sample of the rest.
constexpr int kFullyBinnedKeys = 8192;
constexpr int kBinningStride = 8;

class SimilarityTally {
 public:
  /// Counts each similarity `weight` times. Reads whole vectors, because binning the last few one
  /// at a time hangs Debian's Clang 14.
  void add(const float* similarities, int count, int weight) {
    for (int i = 0; i < count; i += kLanes) {
      const Int4 bins = bin_of(load4(similarities + i));
#pragma GCC unroll 4
      for (int lane = 0; lane < kLanes; ++lane) {
        if (i + lane < count) counts_[lane][bins[lane]] += weight;
      }
    }
  }

  void add_to(std::vector<double>& histogram) const {
    histogram.resize(kSimilarityBins);
    for (const auto& lane : counts_) {
      for (int bin = 0; bin < kSimilarityBins; ++bin) {
        histogram[bin] += lane[bin];
      }
    }
  }

 private:
  static Int4 bin_of(Float4 s) {
    constexpr float kHalf = kSimilarityBins / 2.0F;
    const Float4 place =
        min4(max4((s * kHalf) + (kHalf - 0.5F), Float4{}), splat(kSimilarityBins - 1));
    // WebAssembly's conversion to integers checks for overflow, which takes several instructions.
    return reinterpret<Int4>(place + kRoundingShift) & 0xffff;
  }

  // A set of bins for each lane, so that neighbours in one bin do not wait for each other.
  std::array<std::array<int, kSimilarityBins>, kLanes> counts_{};
};

/// What a pair must pass to make the list.
float bar_for(const std::vector<KeyPair>& closest, int listed) {
  return static_cast<int>(closest.size()) < listed ? -2 : closest.back().similarity;
}

}  // namespace

void rank_pair(const KeyPair& pair, int listed, std::vector<KeyPair>& closest) {
  if (pair.similarity <= bar_for(closest, listed)) return;
  for (const KeyPair& other : closest) {
    if (other.query == pair.query && other.key == pair.key) return;
  }
  const auto place = std::find_if(closest.begin(), closest.end(), [&](const KeyPair& other) {
    return other.similarity < pair.similarity;
  });
  closest.insert(place, pair);
  if (static_cast<int>(closest.size()) > listed) {
    closest.pop_back();
  }
}

PairSums sum_pairs(const FloatMatrix& queries, const FloatMatrix& keys, const PairTile& tile,
                   const std::optional<PairSums>& before) {
  kListedLimit.within(tile.listed);
  const std::vector<Store>& stores = all_stores();
  const auto key_count = static_cast<int>(keys.rows());
  Similarities similarities(keys, queries);
  const double reach = rounding_reach(0, static_cast<int>(keys.cols()));
  std::vector<WeightSums> sums(stores.size());
  SimilarityTally tally;
  PairSums result = before ? *before : PairSums();
  result.end = tile.first_key + key_count;

  auto skipped = tile.skipped.begin();
  for (int row = 0; row < key_count; ++row) {
    const int key = tile.first_key + row;
    const int count = std::min(key - tile.first_query, static_cast<int>(queries.rows()));
    if (count <= 0) continue;
    const int directions = key < tile.queries ? 2 : 1;
    const std::span<float> run = similarities.rough(row, count);
    if (similarities.sharpen(row, run) > bar_for(result.closest, tile.listed)) {
      for (int query = 0; query < count; ++query) {
        if (run[query] + reach <= bar_for(result.closest, tile.listed)) continue;
        rank_pair({tile.first_query + query, key, similarities.exact(row, query)}, tile.listed,
                  result.closest);
      }
    }
    if (key < kFullyBinnedKeys) {
      tally.add(run.data(), count, directions);
    } else if (key % kBinningStride == 0) {
      tally.add(run.data(), count, directions * kBinningStride);
    }
    // The first that are left take the places of those that are skipped.
    float* rest = run.data();
    for (; skipped != tile.skipped.end() && skipped->key == key; ++skipped) {
      run[skipped->query - tile.first_query] = *rest++;
    }
    const auto left = static_cast<int>(run.data() + count - rest);
    for (size_t store = 0; left > 0 && store < stores.size(); ++store) {
      if (stores[store].gated()) {
        WeightSums part = stores[store].gate.sum(rest, left, tile.sharpness);
        part.squares *= directions;
        sums[store] += part;
      }
    }
  }

  result.log_interference.resize(stores.size(), -HUGE_VAL);
  for (size_t store = 0; store < stores.size(); ++store) {
    sums[store].add_log_size(result.log_interference[store]);
    result.log_interference[store] = sums[store].log_interference();
  }
  tally.add_to(result.histogram);
  return result;
}

}  // namespace mm
