// What a model has learned. Nothing here changes once it is loaded.
#pragma once

#include <string>
#include <vector>

#include "model/config.hpp"
#include "model/parts.hpp"

namespace mm::model {

struct LayerWeights {
  Norm attention_norm;
  Linear query, key, value;
  Norm query_norm, key_norm;
  Linear output;
  Norm mlp_norm;
  Linear gate, up, down;
};

struct ModelParts {
  Tensor embedding;
  Tensor positions;
  std::vector<LayerWeights> layers;
  Norm final_norm;
  Tensor head;  ///< Absent if the model is tied.
};

/// Every tensor of such a model.
std::vector<PlannedTensor> plan_tensors(const ModelConfig& config);

struct Weights : ModelParts {
  /// Makes room for every tensor.
  explicit Weights(ModelConfig sizes);
  Weights(const Weights&) = delete;
  Weights& operator=(const Weights&) = delete;

  Tensor& find(const std::string& name);
  /// Throws unless every tensor has been stored, naming the first that has not.
  void check_whole() const;

  /// Tells these weights from others, whatever they are called and however they were stored.
  [[nodiscard]] std::string id() const;

  /// Scores the next token.
  [[nodiscard]] const Tensor& unembedding() const { return config.tied ? embedding : head; }

  ModelConfig config;

 private:
  std::vector<Tensor*> tensors_;  ///< In the order of `plan_tensors`.
};

}  // namespace mm::model
