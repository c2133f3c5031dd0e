#include "keys/float_kernel.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "simd.hpp"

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

}  // namespace mm
