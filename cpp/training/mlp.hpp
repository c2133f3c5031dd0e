#pragma once

#include <vector>

#include "training/adam.hpp"
#include "training/batch.hpp"
#include "training/keyed_facts.hpp"

namespace mm {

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
