// How an analysis is cut into tasks, and roughly what each costs.
#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "keys/given_keys.hpp"
#include "operation.hpp"

namespace mm {

/// Rows `from` up to, but not including, `to`.
struct Slice {
  int from = 0;
  int to = 0;

  [[nodiscard]] int size() const { return to - from; }
  template <typename Item>
  [[nodiscard]] std::span<const Item> of(const std::vector<Item>& list) const {
    return std::span(list).subspan(from, size());
  }
  [[nodiscard]] FloatMatrix of(const FloatMatrix& matrix) const;
};

/// Somebody's keys or queries. They stay with the caller, since a copy could take 256 MB.
struct GivenRows {
  double dim = 0;
  double numbers = 0;
  /// Copies these rows, end to end.
  std::function<void(std::span<const int> rows, std::span<float> into)> copy;
  /// Whether two rows hold the same numbers. Only keys need it.
  std::function<bool(int, int)> equal = {};

  [[nodiscard]] int count() const { return static_cast<int>(numbers / dim); }
  [[nodiscard]] FloatMatrix at(std::span<const int> rows) const;
  [[nodiscard]] FloatMatrix at(Slice slice) const;
};

Matrix in_doubles(const FloatMatrix& rows);

/// The matrix must outlive the result.
GivenRows given_rows(const FloatMatrix& matrix);

/// Costs, in single-precision multiply-adds.
namespace work {
/// Copying one key, and looking at each of its numbers.
constexpr double visit(double dim) { return (40 * dim) + 600; }
/// One key through a dim × dim product in double precision.
constexpr double product(double dim) { return (3 * dim * dim) + visit(dim); }
/// One similarity, through every gate.
constexpr double pair(double dim) { return (dim / 3) + 60; }
constexpr double eigenvalues(double size) { return 4 * size * size * size; }
constexpr double eigenvectors(double size) { return 25 * size * size * size; }
constexpr double least_squares(double count, double dim) {
  return 6 * count * dim * std::min(count, dim);
}
}  // namespace work

Cost cost_of(double work);

/// The sizes on a curve: powers of two, then all the keys.
std::vector<int> curve_sizes(int count);

/// Slices of about 20 ms that cover the keys and stop at each of `ends`. `fewest` keeps a slice's
/// work well above the cost of sending whatever travels with it.
std::vector<Slice> slices(const std::vector<int>& ends, double work_per_key, int fewest = 1);

/// For work that only looks at each number once, and is done `here`: slices that stay in the cache.
std::vector<Slice> glances(int count, double dim);

/// Adds a stage that calls `start` for each slice.
void each_slice(Operation& operation, const std::vector<Slice>& parts,
                const std::function<void(Slice)>& start);

/// Takes `count` queries a block at a time. `send` sends a task that adds a block to the sums
/// before it, if there are any, and `into` ends with the total.
template <typename Total>
void add_blocks(
    int count, int size, Total& into,
    const std::type_identity_t<
        std::function<Operation::Awaited<Total>(Slice, const std::optional<Total>&)>>& send,
    int from = 0) {
  const Slice block = {from, std::min(from + size, count)};
  send(block, from > 0 ? std::optional(into) : std::nullopt).then([=, &into](Total& total) {
    into = std::move(total);
    if (block.to < count) add_blocks(count, size, into, send, block.to);
  });
}

}  // namespace mm
