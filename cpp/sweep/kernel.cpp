#include "sweep/kernel.hpp"

#include <array>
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

// A block of C that fits in registers.
constexpr int kBlockRows = 4;
constexpr int kBlockColumns = 2;

// The stride between coordinates, in vectors. The extra one spreads coordinates over the cache's
// sets.
constexpr ptrdiff_t kCoordinateStride = (kTileKeys / kLanes) + 1;

ptrdiff_t triangle_start(ptrdiff_t row) { return row * (row + 1) / 2; }

void add_scatter_block(const Float4* coordinates, int groups, int dim, int row, int column,
                       double* scatter) {
  const Float4* rows = coordinates + (row * kCoordinateStride);
  const Float4* columns = coordinates + (column * kCoordinateStride);
  std::array<std::array<Float4, kBlockColumns>, kBlockRows> sums{};
  for (int group = 0; group < groups; ++group) {
    for (int r = 0; r < kBlockRows; ++r) {
      for (int c = 0; c < kBlockColumns; ++c) {
        sums[r][c] +=
            rows[(r * kCoordinateStride) + group] * columns[(c * kCoordinateStride) + group];
      }
    }
  }
  for (int r = 0; r < kBlockRows; ++r) {
    for (int c = 0; c < kBlockColumns; ++c) {
      if (row + r < dim && column + c <= row + r) {
        scatter[triangle_start(row + r) + column + c] += sum_lanes(sums[r][c]);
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

Matrix scatter_gram(const double* scatter, int dim) {
  Matrix gram(dim, dim);
  for (int i = 0; i < dim; ++i) {
    for (int j = 0; j <= i; ++j) {
      gram(i, j) = gram(j, i) = scatter[triangle_start(i) + j];
    }
  }
  return gram;
}

Vector scatter_key_sum(const double* scatter, int dim) {
  return Eigen::Map<const Vector>(scatter + triangle_start(dim), dim);
}

void ScatterKernel::add(const KeyTiles& tiles, int count, double* scatter) {
  coordinates_.resize((dim_ + kBlockRows) * kCoordinateStride);
  const int groups = groups_of(count);
  for (int group = 0; group < groups; ++group) {
    tiles.unpack(group, &coordinates_[group], kCoordinateStride);
  }

  const Int4 counted = Int4{0, 1, 2, 3} < count - ((groups - 1) * kLanes);
  for (int i = 0; i < dim_; ++i) {
    Float4* coordinate = &coordinates_[i * kCoordinateStride];
    coordinate[groups - 1] = keep(counted, coordinate[groups - 1]);
    Float4 sum{};
    for (int group = 0; group < groups; ++group) {
      sum += coordinate[group];
    }
    scatter[triangle_start(dim_) + i] += sum_lanes(sum);
  }

  for (int row = 0; row < dim_; row += kBlockRows) {
    for (int column = 0; column < row + kBlockRows; column += kBlockColumns) {
      add_scatter_block(coordinates_.data(), groups, dim_, row, column, scatter);
    }
  }
}

}  // namespace mm
