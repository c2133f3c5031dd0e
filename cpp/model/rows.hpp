// Activations, one row a token, as floats and as the 16-bit numbers that products take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace mm::model {

/// Products take their inputs, and give their outputs, this many at a time.
constexpr int kPanel = 8;

/// Inputs to the weights stop at 15 bits, so that the sum of two fits in 16.
constexpr int kLargestInput = INT16_MAX / 2;

constexpr int padded(int count) { return (count + kPanel - 1) / kPanel * kPanel; }

/// Each row is padded with zeros to whole panels, so that no kernel needs a tail.
template <typename Number>
class RowsOf {
 public:
  explicit RowsOf(int width, int count = 0) : width_(width) { resize(count); }

  void resize(int count) {
    count_ = count;
    numbers_.resize(static_cast<size_t>(count) * stride());
  }

  [[nodiscard]] int count() const { return count_; }
  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int stride() const { return padded(width_); }

  Number* operator[](int row) { return numbers_.data() + (static_cast<size_t>(row) * stride()); }
  const Number* operator[](int row) const {
    return numbers_.data() + (static_cast<size_t>(row) * stride());
  }

  /// One row, without its padding.
  std::span<Number> span(int row) { return {(*this)[row], static_cast<size_t>(width_)}; }

 private:
  int width_;
  int count_ = 0;
  std::vector<Number> numbers_;
};

using Rows = RowsOf<float>;

/// Row i stands for `scales[i]` times `numbers[i]`.
struct QuantisedRows {
  explicit QuantisedRows(int width) : numbers(width) {}

  void resize(int count) {
    numbers.resize(count);
    scales.resize(count);
  }

  RowsOf<int16_t> numbers;
  std::vector<float> scales;
};

}  // namespace mm::model
