#include "accuracy/columns_kernel.hpp"

#include <array>

#include "simd.hpp"

namespace mm {

void multiply_four(const FourRows& rows, const FloatMatrix& columns, FloatMatrix& product,
                   int first) {
  const auto [start, row_stride, column_stride, inner] = rows;
  const ptrdiff_t width = columns.cols();
  for (ptrdiff_t column = 0; column < width; column += 2 * kLanes) {
    std::array<Float4, kLanes> low{};
    std::array<Float4, kLanes> high{};
    const float* left = start;
    const float* right = columns.data() + column;
    for (int i = 0; i < inner; ++i, left += column_stride, right += width) {
#pragma GCC unroll 4
      for (int row = 0; row < kLanes; ++row) {
        const Float4 number = splat(left[row * row_stride]);
        low[row] += number * load4(right);
        high[row] += number * load4(right + kLanes);
      }
    }
#pragma GCC unroll 4
    for (int row = 0; row < kLanes; ++row) {
      store4(&product(first + row, column), low[row]);
      store4(&product(first + row, column + kLanes), high[row]);
    }
  }
}

void pass_key(const float* key, ptrdiff_t stride, float wipe, FloatMatrix& columns, float* dots) {
  constexpr int kVectors = kColumnsAtOnce / kLanes;
  const ptrdiff_t width = columns.cols();
  const ptrdiff_t dim = columns.rows();
  for (ptrdiff_t column = 0; column < width; column += kColumnsAtOnce) {
    std::array<Float4, kVectors> sums{};
    float* row = columns.data() + column;
    for (ptrdiff_t i = 0; i < dim; ++i) {
      const Float4 number = splat(key[i * stride]);
#pragma GCC unroll 4
      for (int v = 0; v < kVectors; ++v)
        sums[v] += number * load4(row + (i * width) + (v * kLanes));
    }
    for (ptrdiff_t i = 0; wipe > 0 && i < dim; ++i) {
      const Float4 number = splat(wipe * key[i * stride]);
#pragma GCC unroll 4
      for (int v = 0; v < kVectors; ++v) {
        float* place = row + (i * width) + (v * kLanes);
        store4(place, load4(place) - (number * sums[v]));
      }
    }
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) store4(dots + column + (v * kLanes), sums[v]);
  }
}

void rescale_columns(FloatMatrix& columns, double* scales) {
  for (ptrdiff_t column = 0; column < columns.cols(); column += kLanes) {
    Float4 squares{};
    for (ptrdiff_t i = 0; i < columns.rows(); ++i) {
      squares += load4(&columns(i, column)) * load4(&columns(i, column));
    }
    const Float4 lengths = sqrt4(squares);
    const Float4 inverses = keep(lengths > 0, 1.0F / lengths);
    for (ptrdiff_t i = 0; i < columns.rows(); ++i) {
      store4(&columns(i, column), load4(&columns(i, column)) * inverses);
    }
    for (int lane = 0; lane < kLanes; ++lane) scales[column + lane] *= lengths[lane];
  }
}

void add_scaled(const FloatMatrix& part, const double* scales, Matrix& total) {
  const ptrdiff_t width = total.cols();
  for (ptrdiff_t row = 0; row < total.rows(); ++row) {
    const float* from = &part(row, 0);
    double* to = &total(row, 0);
    for (ptrdiff_t column = 0; column < width; ++column)
      to[column] += from[column] * scales[column];
  }
}

}  // namespace mm
