// What a model has learned. Nothing here changes once it is loaded.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <vector>

#include "model/config.hpp"
#include "model/packing_kernel.hpp"
#include "model/product_kernel.hpp"
#include "model/rows.hpp"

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

/// A matrix of 8-bit weights with a scale for each row, or the gains of a norm.
class Tensor {
 public:
  Tensor() = default;
  explicit Tensor(PlannedTensor plan);

  /// Stores whole packed rows, and gives how many.
  int put(int first_row, const Bytes& packed);
  /// Throws unless every row has been stored.
  void check_whole() const;

  [[nodiscard]] const std::string& name() const { return plan_.name; }
  [[nodiscard]] const float* gains() const { return gains_.data(); }
  /// Mixes in every weight's first byte, which does not depend on which matrices are fine.
  [[nodiscard]] uint64_t mixed_into(uint64_t hash) const;
  void read_row(int row, float* numbers) const;
  /// The product with each of `inputs`.
  void apply(const QuantisedRows& inputs, Rows& outputs) const;
  /// Adds the transpose's product with each of `inputs`.
  void apply_transposed(const Rows& inputs, Rows& outputs) const;
  /// For a fine matrix, gives the product with one input again, to about twice as many bits.
  void refine(const float* input, float* output) const;

 private:
  struct BytePlane {
    std::vector<int8_t> panels;
    std::vector<float> scales;
  };

  [[nodiscard]] Panels<int8_t> panels_of(const BytePlane& plane) const;

  PlannedTensor plan_;
  std::vector<BytePlane> planes_;  ///< One for each byte of a weight.
  std::vector<float> gains_;
  std::vector<bool> stored_;
};

struct LayerWeights {
  Tensor attention_norm, query, key, value, output;
  Tensor mlp_norm, gate, up, down;
};

/// Every tensor of a model with these sizes.
std::vector<PlannedTensor> plan_tensors(const ModelConfig& config);

struct Weights {
  /// Makes room for every tensor.
  explicit Weights(const ModelConfig& sizes);

  Tensor& find(const std::string& name);
  /// Throws unless every tensor has been stored, naming the first that has not.
  void check_whole();

  /// Tells these weights from others, whatever they are called and however they were stored.
  std::string id();

  /// Scores the next token.
  [[nodiscard]] const Tensor& unembedding() const { return config.tied ? embedding : head; }

  ModelConfig config;
  Tensor embedding;
  std::vector<LayerWeights> layers;
  Tensor final_norm;
  Tensor head;  ///< Empty if the model is tied.

 private:
  /// In the order of `plan_tensors`.
  std::vector<Tensor*> tensors();
};

}  // namespace mm::model
