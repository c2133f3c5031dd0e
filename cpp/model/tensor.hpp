// A matrix of 8-bit weights, or a vector of floats.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "model/packing_kernel.hpp"
#include "products/product_kernel.hpp"
#include "products/rows.hpp"

namespace mm::model {

/// A quick hash, against mistakes and not malice. Stored edits hold it, so it must not change.
inline uint64_t mixed(uint64_t hash, std::span<const std::byte> bytes) {
  for (size_t at = 0; at + sizeof hash <= bytes.size(); at += sizeof hash) {
    uint64_t word = 0;
    std::memcpy(&word, bytes.data() + at, sizeof word);
    hash = (hash + word + 1) * 0x9E3779B97F4A7C15U;
    hash ^= hash >> 32;
  }
  return hash;
}

class Tensor {
 public:
  /// For a part that the model lacks.
  Tensor() = default;
  explicit Tensor(PlannedTensor plan);

  /// Stores whole packed rows, and gives how many.
  int put(int first_row, const Bytes& packed);
  /// Throws unless every row has been stored.
  void check_whole() const;

  [[nodiscard]] bool present() const { return plan_.rows > 0; }
  [[nodiscard]] const PlannedTensor& plan() const { return plan_; }
  /// A vector's numbers, padded.
  [[nodiscard]] const float* floats() const { return floats_.data(); }
  /// The step between two of a row's 8-bit weights, for each row, padded.
  [[nodiscard]] const std::vector<float>& steps() const { return planes_[0].scales; }
  /// Mixes in every weight's first byte, which does not depend on which weights have a second.
  [[nodiscard]] uint64_t mixed_into(uint64_t hash) const;
  void read_row(int row, float* numbers) const;
  /// The product with each of `inputs`.
  void apply(const QuantisedRows& inputs, Rows& outputs) const;
  [[nodiscard]] Rows times(const Rows& inputs) const;
  /// Adds the transpose's product with each of `inputs`.
  void apply_transposed(const Rows& inputs, Rows& outputs) const;
  /// For a fine matrix, gives the product with one input again, to about twice as many bits.
  void refine(const float* input, float* output) const;

 private:
  struct BytePlane {
    int columns;
    std::vector<int8_t> panels;
    std::vector<float> scales;

    [[nodiscard]] Panels<int8_t> view() const;
    [[nodiscard]] float at(int row, int column) const;
  };

  PlannedTensor plan_;
  std::vector<BytePlane> planes_;  ///< One for each byte of a weight.
  std::vector<float> floats_;
  std::vector<bool> stored_;
};

}  // namespace mm::model
