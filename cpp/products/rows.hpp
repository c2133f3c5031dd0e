// Rows of floats, such as a token's activations, and of the 16-bit numbers that products take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace mm {

/// Products take their inputs, and give their outputs, this many at a time.
constexpr int kPanel = 8;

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

/// What a product multiplies. Row i, from `numbers + i * stride` on, stands for `scales[i]` times
/// its numbers.
struct Inputs {
  const int16_t* numbers;
  const float* scales;
  int count;
  int stride;
};

/// Room for `Inputs`.
struct QuantisedRows {
  explicit QuantisedRows(int width, int count = 0) : numbers(width, count), scales(count) {}

  void resize(int count) {
    numbers.resize(count);
    scales.resize(count);
  }

  [[nodiscard]] Inputs from(int first, int count) const {
    return {numbers[first], scales.data() + first, count, numbers.stride()};
  }
  [[nodiscard]] Inputs all() const { return from(0, numbers.count()); }

  RowsOf<int16_t> numbers;
  std::vector<float> scales;
};

}  // namespace mm
