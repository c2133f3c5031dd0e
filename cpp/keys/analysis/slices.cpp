#include "keys/analysis/slices.hpp"

#include <cmath>
#include <numeric>

namespace mm {
namespace {

/// About 20 ms.
constexpr double kSliceWork = 2.5e8;

}  // namespace

FloatMatrix Slice::of(const FloatMatrix& matrix) const {
  FloatMatrix rows(size(), matrix.cols());
  std::copy_n(matrix.data() + (from * matrix.cols()), rows.size(), rows.data());
  return rows;
}

FloatMatrix GivenRows::at(std::span<const int> rows) const {
  FloatMatrix matrix(static_cast<int>(rows.size()), static_cast<int>(dim));
  copy(rows, {matrix.data(), static_cast<size_t>(matrix.size())});
  return matrix;
}

FloatMatrix GivenRows::at(Slice slice) const {
  std::vector<int> rows(slice.size());
  std::iota(rows.begin(), rows.end(), slice.from);
  return at(rows);
}

Matrix in_doubles(const FloatMatrix& rows) { return rows.cast<double>(); }

GivenRows given_rows(const FloatMatrix& matrix) {
  return {static_cast<double>(matrix.cols()), static_cast<double>(matrix.size()),
          [&matrix](std::span<const int> rows, std::span<float> into) {
            for (float* to = into.data(); const int row : rows) {
              to = std::copy_n(&matrix(row, 0), matrix.cols(), to);
            }
          },
          [&matrix](int a, int b) {
            return std::equal(&matrix(a, 0), &matrix(a, 0) + matrix.cols(), &matrix(b, 0));
          }};
}

Cost cost_of(double work) { return {work, work > 10 * kSliceWork}; }

std::vector<int> curve_sizes(int count) {
  std::vector<int> sizes;
  for (int size = 2; size < count; size *= 2) sizes.push_back(size);
  sizes.push_back(count);
  return sizes;
}

std::vector<Slice> slices(const std::vector<int>& ends, double work_per_key, int fewest) {
  const int size = std::max(fewest, static_cast<int>(kSliceWork / work_per_key));
  std::vector<Slice> all;
  for (int from = 0; const int end : ends) {
    for (; from < end; from = all.back().to) all.push_back({from, std::min(from + size, end)});
  }
  return all;
}

std::vector<Slice> glances(int count, double dim) {
  constexpr double kNumbers = 1 << 15;
  return slices({count}, INFINITY, static_cast<int>(std::ceil(kNumbers / dim)));
}

void each_slice(Operation& operation, const std::vector<Slice>& parts,
                const std::function<void(Slice)>& start) {
  operation.each(static_cast<int>(parts.size()), [=](int i) { start(parts[i]); });
}

}  // namespace mm
