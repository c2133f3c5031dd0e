// The task of the superposition chapter, and the MLP that is trained on it.
#pragma once

#include <cstdint>
#include <vector>

#include "matrix.hpp"
#include "training/adam.hpp"
#include "training/batch.hpp"

namespace mm {

/// The task of the superposition chapter, and the width of the layer that has to hold it.
struct MlpTask {
  int memories = 512;  ///< 1 to 4,096.
  int units = 32;      ///< 1 to 256.
  int dim = 16;        ///< 2 to 64.
  int classes = 16;    ///< 2 to 64.
  uint32_t seed = 0;
  bool squared = false;  ///< For a trained layer: ReLU² in place of ReLU.
  int steps = 500;       ///< For a trained layer.
  /// For random features: every fact has a random unit value of the keys' width in place of a
  /// class, and the guess is the nearest stored value.
  bool own_values = false;
};

/// Facts that each pair a random unit key with one of a few answers.
struct KeyedFacts {
  Matrix keys;  ///< One in each row.
  std::vector<int> labels;
};

/// More memories extend the same list. Throws if the task is out of range.
KeyedFacts keyed_facts(const MlpTask& task);

/// What a layer does when it is given each key in turn.
struct Readout {
  Matrix hidden;             ///< A row of unit activations for each fact.
  std::vector<int> guesses;  ///< The answer that scores strictly highest, or -1 if none does.
  std::vector<int> labels;
  int recalled = 0;   ///< Guesses that are right.
  double firing = 0;  ///< The share of activations that are not zero.
  int parameters = 0;
};

/// Reads answers off `scores`, which has a row for each fact.
Readout read_answers(Matrix hidden, const Matrix& scores, std::vector<int> labels, int parameters);

/// A two-layer MLP without biases. Its weights are a row of `dim` numbers for each unit, then a row
/// of `units` numbers for each class.
class Mlp final : public Learner {
 public:
  explicit Mlp(const MlpTask& task);

  int parameters() const override { return task_.units * (task_.dim + task_.classes); }
  int facts() const override { return task_.memories; }
  double multiply_adds() const override;
  std::vector<float> initial_weights() const override;
  void add_gradient(const float* weights, float* gradient, Score* score) override;

  /// A plain forward pass in double precision.
  Readout read(const float* weights) const;

 private:
  /// Few enough facts for a whole pass to stay in the nearest cache.
  struct Tile {
    Batch keys;
    std::vector<int> labels;
  };

  MlpTask task_;
  KeyedFacts facts_;
  std::vector<Tile> tiles_;
  Batch hidden_;
  Batch hidden_slope_;
  Batch logits_;
};

}  // namespace mm
