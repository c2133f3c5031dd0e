#pragma once

#include <cstddef>
#include <vector>

#include "matrix.hpp"
#include "products/rows.hpp"
#include "simd.hpp"

namespace mm {

/// No packed key is longer, so a coordinate fits in 16 bits and a dot product in 32.
constexpr double kPackedLength = 32000;

/// Keys as 16-bit whole numbers, in the panels that `multiply` takes. Four keys make a group, one
/// to a lane, and each vector holds two coordinates of all four. Times its scale, a key has
/// length 1.
class PackedKeys {
 public:
  /// Room for `count` keys, all zero.
  PackedKeys(int count, int dim);

  [[nodiscard]] int dim() const { return dim_; }
  [[nodiscard]] int pairs() const { return (dim_ + 1) / 2; }

  [[nodiscard]] Int4 pair(int group, int index) const {
    return coordinates_[start(group) + (2 * index)];
  }
  [[nodiscard]] Float4 scales(int group) const { return load4(&scales_[size_t{kLanes} * group]); }

  /// Takes a group's `pairs()` vectors, less the spare coordinate of an odd dimension. Tells
  /// whether all four keys have some length.
  bool set_group(int group, const Int4* pairs);
  /// Takes these rows as its first keys.
  void set_rows(const Inputs& rows);

  /// Gives a row for each query, of its similarities to the first `count` keys. Rows are `stride`
  /// apart, and are written up to a whole panel.
  void compare(const Inputs& queries, int count, float* similarities, int stride) const;

  /// Copies the first `count` keys into `rows`, from row `first` on.
  void copy_to(int count, QuantisedRows& rows, int first) const;

  /// The first `count` keys as unit rows.
  [[nodiscard]] Matrix rows(int count) const;

 private:
  /// The two groups of a panel take turns.
  [[nodiscard]] size_t start(int group) const {
    return (static_cast<size_t>(group / 2) * 2 * pairs()) + (group % 2);
  }
  [[nodiscard]] int16_t coordinate(int key, int column) const;

  int dim_;
  std::vector<Int4> coordinates_;
  std::vector<float> scales_;
};

/// Rounds `dim` numbers, times `root` twice, into one of `rows`, and gives that a scale for length
/// 1. Times `root` twice, they must be no longer than `kPackedLength`: one factor for a very short
/// row would overflow.
void round_row(const float* numbers, int dim, float root, QuantisedRows& rows, int row);

/// Unit rows, rounded. That moves a similarity by about 10⁻⁵.
QuantisedRows rounded_rows(const FloatMatrix& rows);

/// How many groups hold `count` keys.
inline int groups_of(int count) { return (count + kLanes - 1) / kLanes; }

/// Rounds two coordinates of four keys into one vector.
inline Int4 pack_pair(Float4 even, Float4 odd, Float4 one = splat(1)) {
  const auto low = reinterpret<Short8>(even + (one * kRoundingShift));
  const auto high = reinterpret<Short8>(reinterpret<Bits4>(odd + (one * kRoundingShift)) << 16);
  return reinterpret<Int4>(__builtin_shufflevector(low, high, 0, 9, 2, 11, 4, 13, 6, 15));
}

inline Float4 even_coordinates(Int4 pair) {
  return to_float(reinterpret<Int4>(reinterpret<Bits4>(pair) << 16) >> 16);
}

inline Float4 odd_coordinates(Int4 pair) { return to_float(pair >> 16); }

}  // namespace mm
