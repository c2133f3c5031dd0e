#include "keys/pair_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "limits.hpp"
#include "simd.hpp"
#include "stores/stores.hpp"

namespace mm {
namespace {

constexpr int kBlockKeys = QueryPanels::kKeysAtOnce;
constexpr int kBlockQueries = QueryPanels::kQueriesAtOnce;

int whole_blocks(int count, int block) { return (count + block - 1) / block * block; }

Float4 held_to_one(Float4 s) { return min4(max4(s, splat(-1)), splat(1)); }

/// Eight sums, two loaded vectors and one broadcast fit the sixteen registers of x86-64.
void compare_block(const std::array<const float*, kBlockKeys>& keys, const float* panel, int dim,
                   float* out, ptrdiff_t stride) {
  std::array<Float4, kBlockKeys> low{};
  std::array<Float4, kBlockKeys> high{};
  for (int coordinate = 0; coordinate < dim; ++coordinate, panel += kBlockQueries) {
    const Float4 low_queries = load4(panel);
    const Float4 high_queries = load4(panel + kLanes);
#pragma GCC unroll 4
    for (int key = 0; key < kBlockKeys; ++key) {
      const Float4 number = splat(keys[key][coordinate]);
      low[key] += number * low_queries;
      high[key] += number * high_queries;
    }
  }
#pragma GCC unroll 4
  for (int key = 0; key < kBlockKeys; ++key, out += stride) {
    store4(out, held_to_one(low[key]));
    store4(out + kLanes, held_to_one(high[key]));
  }
}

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

QueryPanels::QueryPanels(const FloatMatrix& queries)
    : dim_(static_cast<int>(queries.cols())),
      panels_(static_cast<size_t>(whole_blocks(static_cast<int>(queries.rows()), kBlockQueries)) *
              dim_) {
  for (int query = 0; query < queries.rows(); ++query) {
    const int lane = query % kBlockQueries;
    for (int coordinate = 0; coordinate < dim_; ++coordinate) {
      panels_[((query - lane) * dim_) + (coordinate * kBlockQueries) + lane] =
          queries(query, coordinate);
    }
  }
}

void QueryPanels::compare(const FloatMatrix& keys, int first, int key_count, int query_count,
                          FloatMatrix& similarities) const {
  similarities.resize(whole_blocks(key_count, kBlockKeys),
                      whole_blocks(query_count, kBlockQueries));
  // Queries go on the outside, so that a panel stays in cache while the keys pass it.
  for (int query = 0; query < query_count; query += kBlockQueries) {
    const float* panel = &panels_[static_cast<size_t>(query) * dim_];
    for (int key = 0; key < key_count; key += kBlockKeys) {
      std::array<const float*, kBlockKeys> block{};
      for (int i = 0; i < kBlockKeys; ++i) {
        block[i] = &keys(first + std::min(key + i, key_count - 1), 0);
      }
      compare_block(block, panel, dim_, &similarities(key, query), similarities.cols());
    }
  }
}

double exact_dot(const float* a, const float* b, int dim) {
  using Double2 = double __attribute__((vector_size(16)));
  Double2 low{};
  Double2 high{};
  int i = 0;
  for (; i + kLanes <= dim; i += kLanes) {
    low += Double2{a[i], a[i + 1]} * Double2{b[i], b[i + 1]};
    high += Double2{a[i + 2], a[i + 3]} * Double2{b[i + 2], b[i + 3]};
  }
  double sum = (low[0] + high[0]) + (low[1] + high[1]);
  for (; i < dim; ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

void rank_pair(const KeyPair& pair, int listed, std::vector<KeyPair>& closest) {
  if (!makes_the_list(closest, listed, pair.similarity)) return;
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
  const auto queries_before = [&](int key) {
    return std::clamp(key - tile.first_query, 0, static_cast<int>(queries.rows()));
  };
  const QueryPanels panels(queries);
  std::vector<WeightSums> sums(stores.size());
  SimilarityTally tally;
  PairSums result = before ? *before : PairSums();
  result.end = tile.first_key + key_count;

  FloatMatrix similarities;
  auto skipped = tile.skipped.begin();
  for (int start = 0; start < key_count; start += kKeysPerBatch) {
    const int batch = std::min(kKeysPerBatch, key_count - start);
    panels.compare(keys, start, batch, queries_before(tile.first_key + start + batch),
                   similarities);
    for (int row = 0; row < batch; ++row) {
      const int key = tile.first_key + start + row;
      const int count = queries_before(key);
      if (count == 0) continue;
      const int directions = key < tile.queries ? 2 : 1;
      float* run = &similarities(row, 0);
      if (key < kFullyBinnedKeys) {
        tally.add(run, count, directions);
      } else if (key % kBinningStride == 0) {
        tally.add(run, count, directions * kBinningStride);
      }
      if (makes_the_list(result.closest, tile.listed, largest_of(run, count))) {
        keep_closest(run, count, key, tile, result.closest);
      }
      // The first that are left take the places of those that are skipped.
      float* rest = run;
      for (; skipped != tile.skipped.end() && skipped->key == key; ++skipped) {
        run[skipped->query - tile.first_query] = *rest++;
      }
      const auto left = static_cast<int>(run + count - rest);
      for (size_t store = 0; left > 0 && store < stores.size(); ++store) {
        if (stores[store].gated()) {
          WeightSums part = stores[store].gate.sum(rest, left, tile.sharpness);
          part.squares *= directions;
          sums[store] += part;
        }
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
