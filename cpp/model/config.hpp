// The family and the sizes of a model.
#pragma once

#include <string>
#include <vector>

#include "model/architecture.hpp"

namespace mm::model {

/// Llama 3 stretches its slowest rotations, to read more than it was first trained on.
struct RotaryScaling {
  double factor = 1;
  int context = 1;  ///< The first one.
  /// A pair that turns fewer times than `low` in that context is slowed by the whole factor, and
  /// one that turns more than `high` is left alone.
  double low = 1;
  double high = 2;
};

/// From config.json, but for the last two fields, which `calibrate` finds.
struct ModelConfig {
  const Architecture* architecture = all_architectures().data();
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
  RotaryScaling rotary_scaling = {};
  bool tied = false;  ///< Whether the embedding also scores the next token.
  /// The layers' matrices, named without ".weight", that keep a second byte for each weight.
  std::vector<std::string> fine_tensors = {};
  /// The unembedding's columns that do.
  std::vector<int> fine_columns = {};
};

/// Refuses sizes that cannot be run, by their names in config.json.
void check_config(const ModelConfig& config);

}  // namespace mm::model
