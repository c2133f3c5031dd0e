// The two training runs, a slice at a time, and what their layers then say.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "training/batch.hpp"
#include "training/database.hpp"
#include "training/layer.hpp"
#include "training/mlp.hpp"

namespace mm {

/// A training run at one step. The engine keeps nothing between slices, so `state` is all of it.
struct Checkpoint {
  std::vector<float> state;  ///< The weights and Adam's running means.
  int step = 0;
  int parameters = 0;
  double loss = 0;       ///< Mean cross-entropy, in nats.
  double recalled = 0;   ///< The share of facts whose right answer scores highest.
  double confident = 0;  ///< The share whose right answer reaches the threshold.
};

/// Starts a run, or takes one towards step `until`. A slice may stop short.
Checkpoint train_mlp(const MlpTask& task, const std::optional<Checkpoint>& from, int until);

Readout read_mlp(const MlpTask& task, const std::vector<float>& state);

/// A one-layer attention-only transformer, and how to train it.
struct LayerSettings : LayerWidths {
  uint32_t seed = 0;
  int steps = 1000;
  /// The probability at which a fact counts towards `confident`.
  double threshold = Score().threshold;
  bool frozen_embeddings = false;
  bool frozen_attention = false;  ///< Holds every head's attention at a half.
};

/// As `train_mlp`.
Checkpoint train_layer(const Database& database, const LayerSettings& settings,
                       const std::optional<Checkpoint>& from, int until);

LayerAnswers ask_layer(const Database& database, const LayerSettings& settings,
                       const std::vector<float>& state);

struct LayerSize {
  int parameters;
  int head_bound;   ///< Wong's bound on the layer tensor's rank: modelDim + heads × voDim ×
                    ///< predicates.
  int width_bound;  ///< modelDim × predicates.
  int rank_bound;   ///< The tighter of the two.
};

LayerSize layer_size(const Database& database, const LayerSettings& settings);

}  // namespace mm
