#include "keys/similarity_kernel.hpp"

#include <algorithm>
#include <cmath>

#include "simd.hpp"

namespace mm {
namespace {

/// So few pairs would not average their errors away, and are all made exact.
constexpr double kFewPairs = 1 << 16;

}  // namespace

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

// Rounding turns each of the two vectors by at most half a step in every coordinate.
double rounding_reach(double cosine, int dim) {
  const double angle = 1.02 * std::sqrt(dim) / kPackedLength;
  return (angle * (std::sqrt(std::max(0.0, 1 - (cosine * cosine))) + angle)) + 1e-6;
}

Similarities::Similarities(const FloatMatrix& rows, const FloatMatrix& columns)
    : rows_(rows),
      columns_(columns),
      rounded_rows_(rounded_rows(rows)),
      packed_columns_(static_cast<int>(columns.rows()), static_cast<int>(columns.cols())),
      // Rows a power of two apart would fight over the same few lines of the cache.
      found_(static_cast<int>(columns.rows()) + (2 * kPanel), kRowsAtOnce) {
  packed_columns_.set_rows(rounded_rows(columns).all());
}

std::span<float> Similarities::rough(int row, int count) {
  if (row >= first_ + kRowsAtOnce) {
    first_ = row;
    const int rows = std::min(kRowsAtOnce, static_cast<int>(rows_.rows()) - row);
    packed_columns_.compare(rounded_rows_.from(row, rows),
                            std::min(count + rows, static_cast<int>(columns_.rows())), found_[0],
                            found_.stride());
  }
  return found_.span(row - first_).first(count);
}

float Similarities::exact(int row, int column) const {
  const double dot =
      exact_dot(&rows_(row, 0), &columns_(column, 0), static_cast<int>(rows_.cols()));
  return static_cast<float>(std::clamp(dot, -1.0, 1.0));
}

float Similarities::sharpen(int row, std::span<float> some) {
  const auto count = static_cast<int>(some.size());
  const auto dim = static_cast<int>(rows_.cols());
  const auto first = static_cast<int>(some.data() - found_[row - first_]);
  const float top = largest_of(some.data(), count);
  const bool few = 1.0 * rows_.rows() * columns_.rows() <= kFewPairs;
  const auto least = static_cast<float>(few ? -2 : top - (2 * rounding_reach(top, dim)));
  float largest = -1;
  constexpr int kGlance = 4 * kLanes;
  for (int start = 0; start < count; start += kGlance) {
    const int end = std::min(start + kGlance, count);
    if (end == start + kGlance && largest_of(&some[start], kGlance) < least) continue;
    for (int i = start; i < end; ++i) {
      if (some[i] < least) continue;
      some[i] = exact(row, first + i);
      largest = std::max(largest, some[i]);
    }
  }
  return largest;
}

}  // namespace mm
