// Similarities of given keys. Rounded to 16 bits, they multiply four times as fast, and each
// similarity moves by about 10⁻⁵. That averages out of a sum of many pairs. Any pair that could
// count by itself is measured again in double precision.
#pragma once

#include <span>

#include "matrix.hpp"
#include "sampling/packed.hpp"

namespace mm {

/// In double precision. It always adds in the same order, so that equal keys tie exactly.
double exact_dot(const float* a, const float* b, int dim);

/// The most that rounding can move a similarity of about `cosine`.
double rounding_reach(double cosine, int dim);

/// Every unit vector of one matrix against every one of another. Both must outlive it.
class Similarities {
 public:
  Similarities(const FloatMatrix& rows, const FloatMatrix& columns);

  /// One row's similarities to the first `count` columns, all rounded. Rows are asked for in
  /// order, and `count` may grow by one a row.
  std::span<float> rough(int row, int count);

  /// Makes exact the largest among some of that row's similarities, and gives it.
  float sharpen(int row, std::span<float> some);

  [[nodiscard]] float exact(int row, int column) const;

 private:
  /// Few enough that their similarities are still in the cache when they are read.
  static constexpr int kRowsAtOnce = 32;

  const FloatMatrix& rows_;
  const FloatMatrix& columns_;
  QuantisedRows rounded_rows_;
  PackedKeys packed_columns_;
  Rows found_;
  int first_ = -kRowsAtOnce;  ///< The row that `found_` starts with.
};

}  // namespace mm
