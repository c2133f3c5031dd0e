#include "sweep/kernel.hpp"

#include <array>
#include <cstddef>

namespace mm {
namespace {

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
