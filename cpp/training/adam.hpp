#pragma once

#include <vector>

#include "training/batch.hpp"

namespace mm {

/// A model together with the facts that it has to learn.
class Learner {
 public:
  virtual ~Learner() = default;

  virtual int parameters() const = 0;
  virtual int facts() const = 0;
  /// Roughly what one call of `add_gradient` costs.
  virtual double multiply_adds() const = 0;
  virtual std::vector<float> initial_weights() const = 0;
  /// Adds the gradient of the cross-entropy, summed over the facts. `score` may be null.
  virtual void add_gradient(const float* weights, float* gradient, Score* score) = 0;
};

struct Schedule {
  int steps = 0;
  double rate = 0.03;
  /// Lowers the rate linearly, to zero after the last step.
  bool decays = false;
};

/// Everything that a run carries from one slice to the next.
struct TrainingState {
  int step = 0;
  /// The weights, then Adam's two running means. Empty before the first slice.
  std::vector<float> numbers;
};

/// Full-batch Adam (0.9, 0.99, 1e-8) on the mean cross-entropy. Stops at step `until`, or sooner if
/// that would take more than about 20 ms. How a run is sliced does not change a bit of its result.
void train_slice(Learner& learner, const Schedule& schedule, int until, TrainingState& state);

/// The weights within a state. Throws if the state belongs to a model of another size.
const float* weights_in(const std::vector<float>& numbers, int parameters);

/// One pass over the facts. `threshold` is in (0, 1].
Score score_weights(Learner& learner, const float* weights, double threshold);

}  // namespace mm
