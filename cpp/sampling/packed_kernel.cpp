#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "products/product_kernel.hpp"
#include "sampling/packed.hpp"

namespace mm {
namespace {

Float4 inverse_lengths(Int4 squares) { return 1.0F / sqrt4(max4(to_float(squares), splat(1))); }

}  // namespace

PackedKeys::PackedKeys(int count, int dim)
    : dim_(dim), coordinates_(start(padded(count) / kLanes)), scales_(padded(count)) {}

bool PackedKeys::set_group(int group, const Int4* pairs) {
  Int4* to = &coordinates_[start(group)];
  Int4 even{};
  Int4 odd{};
  const auto take = [&](Int4 pair, Int4& squares) {
    squares += dot_pairs(pair, pair);
    *to = pair;
    to += 2;
  };
  const Int4* const whole = pairs + (dim_ / 2);
  for (; whole - pairs >= 2; pairs += 2) {
    take(pairs[0], even);
    take(pairs[1], odd);
  }
  if (pairs != whole) take(*pairs, even);
  if (dim_ % 2 == 1) take(*whole & 0xffff, odd);
  const Int4 squares = even + odd;
  store4(&scales_[size_t{kLanes} * group], inverse_lengths(squares));
  return squares[0] != 0 && squares[1] != 0 && squares[2] != 0 && squares[3] != 0;
}

void PackedKeys::set_rows(const Inputs& rows) {
  std::copy_n(rows.scales, rows.count, scales_.begin());
  const int count = pairs();
  for (int key = 0; key < rows.count; ++key) {
    const int16_t* from = rows.numbers + (static_cast<size_t>(key) * rows.stride);
    auto* to = reinterpret_cast<char*>(&coordinates_[start(key / kLanes)]) +
               (key % kLanes * sizeof(int32_t));
    for (int i = 0; i < count; ++i, from += 2, to += 2 * sizeof(Int4))
      std::memcpy(to, from, sizeof(int32_t));
  }
}

void PackedKeys::compare(const Inputs& queries, int count, float* similarities, int stride) const {
  const int columns = 2 * pairs();
  multiply(Panels<int16_t>{reinterpret_cast<const int16_t*>(coordinates_.data()), scales_.data(),
                           padded(count), columns, columns},
           queries, {similarities, stride});
}

int16_t PackedKeys::coordinate(int key, int column) const {
  return reinterpret<Short8>(pair(key / kLanes, column / 2))[(key % kLanes * 2) + (column % 2)];
}

void PackedKeys::copy_to(int count, QuantisedRows& rows, int first) const {
  for (int key = 0; key < count; ++key) {
    for (int column = 0; column < dim_; ++column)
      rows.numbers[first + key][column] = coordinate(key, column);
    rows.scales[first + key] = scales_[key];
  }
}

Matrix PackedKeys::rows(int count) const {
  Matrix keys(count, dim_);
  for (int key = 0; key < count; ++key) {
    for (int column = 0; column < dim_; ++column) keys(key, column) = coordinate(key, column);
    keys.row(key).normalize();
  }
  return keys;
}

void round_row(const float* numbers, int dim, float root, QuantisedRows& rows, int row) {
  int16_t* to = rows.numbers[row];
  const Float4 shift = opaque_one() * kRoundingShift;
  Int4 squares{};
  const auto round = [&](const float* eight) {
    const auto low = reinterpret<Short8>((load4(eight) * root * root) + shift);
    const auto high = reinterpret<Short8>((load4(eight + kLanes) * root * root) + shift);
    const auto both =
        reinterpret<Int4>(__builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14));
    squares += dot_pairs(both, both);
    std::memcpy(to, &both, sizeof both);
    to += kPanel;
  };
  for (; dim >= kPanel; dim -= kPanel, numbers += kPanel) round(numbers);
  if (dim > 0) {
    std::array<float, kPanel> rest{};
    std::copy_n(numbers, dim, rest.begin());
    round(rest.data());
  }
  rows.scales[row] = inverse_lengths(Int4{squares[0] + squares[1] + squares[2] + squares[3]})[0];
}

QuantisedRows rounded_rows(const FloatMatrix& rows) {
  const auto dim = static_cast<int>(rows.cols());
  QuantisedRows rounded(dim, static_cast<int>(rows.rows()));
  for (int row = 0; row < rows.rows(); ++row)
    round_row(&rows(row, 0), dim, static_cast<float>(std::sqrt(kPackedLength)), rounded, row);
  return rounded;
}

}  // namespace mm
