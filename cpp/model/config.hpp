// The sizes of a Llama.
#pragma once

#include <string>
#include <vector>

namespace mm::model {

/// The sizes of a Llama, from its config.json.
struct ModelConfig {
  int layers = 0;
  int width = 0;      ///< Of the residual.
  int heads = 0;      ///< In each layer's attention.
  int key_heads = 0;  ///< Each serves an equal share of the heads.
  int head_dim = 0;
  int units = 0;  ///< In each layer's MLP.
  int vocabulary = 0;
  int context = 0;  ///< The most tokens that it reads at once.
  double norm_epsilon = 0;
  double rotary_base = 0;
  bool tied = false;  ///< Whether the embedding also scores the next token.
  /// The layers' matrices, named without ".weight", that keep a second byte for each weight.
  std::vector<std::string> fine_tensors = {};
};

/// Refuses sizes that cannot be run, by their names in config.json.
void check_config(const ModelConfig& config);

}  // namespace mm::model
