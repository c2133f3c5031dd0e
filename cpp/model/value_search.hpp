// Finds, by gradient descent, the vectors that make answers likely when one MLP adds them.
#pragma once

#include <optional>
#include <vector>

#include "model/backward.hpp"
#include "model/batch.hpp"
#include "model/gram_kernel.hpp"

namespace mm::model {

/// What values are sought for.
struct Goal {
  std::vector<Example> examples;
  int layer = 0;
  int steps = 40;                  ///< The most that it takes.
  std::vector<Write> writes = {};  ///< Those that are already in the model.
  /// What each value is filed under. With none, one value is added at each example's `token`.
  Keys keys = {};
};

/// How far a search has come.
struct SearchState {
  bool done = false;
  double progress = 0;
  /// That of the least likely answer, before the first step and then after each.
  std::vector<double> probabilities;
};

/// Refuses an example that is too long, or does not fit the model.
void check_example(const ModelConfig& config, const Example& example);

/// Starts from zero. Each step is as long as would give the wanted gains if the model were linear.
/// So a value is no longer than it must be, which spares the other keys that read some of it. It
/// never grows longer than the residual that it is added to.
class ValueSearch {
 public:
  /// The weights and the cache must outlive it.
  ValueSearch(const Weights& weights, KvCache& cache, Goal goal);
  ValueSearch(const ValueSearch&) = delete;
  ValueSearch& operator=(const ValueSearch&) = delete;

  /// Takes some examples through one layer, forwards or back.
  const SearchState& step();

  [[nodiscard]] std::vector<float> value(int index) const;
  /// Each value that is not zero, under its key.
  [[nodiscard]] Write write() const;

 private:
  struct Value {
    std::vector<float> numbers, gradient;
    double squared_gains = 0;  ///< That its examples want, in this step.
    double longest = 0;
    bool moved = false;
  };

  void begin_forward();
  void begin_backward();
  void gather();
  void end_examples();
  /// Gives whether any value moved.
  bool descend();

  const Weights& weights_;
  KvCache& cache_;
  Goal goal_;
  std::vector<Write> padded_writes_;
  std::vector<Value> values_;
  std::vector<Outcome> outcomes_;  ///< The latest of each example.
  std::vector<int> due_;           ///< The examples of this step.
  size_t first_ = 0, end_ = 0;     ///< Those of them that are being read.
  std::optional<Batch> forward_;
  std::optional<Backward> backward_;
  SearchState state_;
};

}  // namespace mm::model
