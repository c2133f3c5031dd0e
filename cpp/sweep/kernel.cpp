#include "sweep/kernel.hpp"

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace mm {
namespace {

/// One lane of a vector in memory, copied to all four. This is a single load.
Int4 broadcast_lane(const Int4* vector, int lane) {
  int32_t pair = 0;
  std::memcpy(&pair, reinterpret_cast<const char*>(vector) + (lane * sizeof pair), sizeof pair);
  return Int4{pair, pair, pair, pair};
}

/// Keeps kQueries × kGroups running sums in registers, so that each load feeds several products.
/// The sums are whole numbers, and therefore exact in any order.
template <int kQueries, int kGroups>
void fill_similarities(const PackedKeys& tile, const PackedKeys& queries, int first_query,
                       int count, const std::array<float*, kQueries>& rows) {
  const ptrdiff_t pairs = tile.pairs();
  const Int4* query_pairs = queries.group(first_query / kLanes);
  const Float4 query_scales = queries.scales(first_query / kLanes);
  const int first_lane = kQueries == kLanes ? 0 : first_query % kLanes;

  for (int group = 0; group < groups_of(count); group += kGroups) {
    const Int4* key_pairs = tile.group(group);
    std::array<std::array<Int4, kGroups>, kQueries> dots{};
    for (ptrdiff_t pair = 0; pair < pairs; ++pair) {
      for (int q = 0; q < kQueries; ++q) {
        const Int4 query = broadcast_lane(query_pairs + pair, first_lane + q);
        for (int g = 0; g < kGroups; ++g) {
          dots[q][g] += dot_pairs(key_pairs[(g * pairs) + pair], query);
        }
      }
    }
    for (int q = 0; q < kQueries; ++q) {
      for (int g = 0; g < kGroups; ++g) {
        store4(rows[q] + (ptrdiff_t{group + g} * kLanes),
               to_float(dots[q][g]) * tile.scales(group + g) * query_scales[first_lane + q]);
      }
    }
  }
}

}  // namespace

void similarities_to_group(const PackedKeys& tile, const PackedKeys& queries, int group, int count,
                           std::array<TileSimilarities, kLanes>& similarities) {
  fill_similarities<kLanes, 2>(tile, queries, group * kLanes, count,
                               {similarities[0].data(), similarities[1].data(),
                                similarities[2].data(), similarities[3].data()});
}

void similarities_to_one(const PackedKeys& tile, const PackedKeys& queries, int query, int count,
                         float* similarities) {
  fill_similarities<1, 4>(tile, queries, query, count, {similarities});
}

}  // namespace mm
