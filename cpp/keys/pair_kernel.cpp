#include "keys/pair_kernel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "keys/float_kernel.hpp"
#include "limits.hpp"
#include "simd.hpp"
#include "stores/stores.hpp"

namespace mm {
namespace {

// Few enough that their similarities are still in cache when the gates read them.
constexpr int kKeysPerBatch = 32;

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
    const Float4 place = min4((s * kHalf) + (kHalf - 0.5F), splat(kSimilarityBins - 1));
    // WebAssembly's conversion to integers checks for overflow, which takes several instructions.
    return reinterpret<Int4>(place + kRoundingShift) & 0xffff;
  }

  // A set of bins for each lane, so that neighbours in one bin do not wait for each other.
  std::array<std::array<int, kSimilarityBins>, kLanes> counts_{};
};

bool makes_the_list(const std::vector<KeyPair>& closest, int listed, float similarity) {
  return static_cast<int>(closest.size()) < listed || similarity > closest.back().similarity;
}

void keep_closest(const float* similarities, int count, int key, const PairTile& tile,
                  std::vector<KeyPair>& closest) {
  for (int query = 0; query < count; ++query) {
    if (makes_the_list(closest, tile.listed, similarities[query])) {
      rank_pair({tile.first_query + query, key, similarities[query]}, tile.listed, closest);
    }
  }
}

}  // namespace

void rank_pair(const KeyPair& pair, int listed, std::vector<KeyPair>& closest) {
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
  const auto queries_before = [&](int key) {
    return std::clamp(key - tile.first_query, 0, static_cast<int>(queries.rows()));
  };
  const QueryPanels panels(queries);
  std::vector<WeightSums> sums(stores.size());
  SimilarityTally tally;
  PairSums result = before ? *before : PairSums();
  result.end = tile.first_key + key_count;

  FloatMatrix similarities;
  for (int start = 0; start < key_count; start += kKeysPerBatch) {
    const int batch = std::min(kKeysPerBatch, key_count - start);
    panels.compare(keys, start, batch, queries_before(tile.first_key + start + batch),
                   similarities);
    for (int row = 0; row < batch; ++row) {
      const int key = tile.first_key + start + row;
      const int count = queries_before(key);
      if (count == 0) continue;
      const int directions = key < tile.queries ? 2 : 1;
      const float* run = &similarities(row, 0);
      for (size_t store = 0; store < stores.size(); ++store) {
        if (stores[store].gated()) {
          WeightSums part = stores[store].gate.sum(run, count, tile.sharpness);
          part.squares *= directions;
          sums[store] += part;
        }
      }
      if (key < kFullyBinnedKeys) {
        tally.add(run, count, directions);
      } else if (key % kBinningStride == 0) {
        tally.add(run, count, directions * kBinningStride);
      }
      if (makes_the_list(result.closest, tile.listed, largest_of(run, count))) {
        keep_closest(run, count, key, tile, result.closest);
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
