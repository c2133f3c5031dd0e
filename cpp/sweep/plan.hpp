// Cuts an experiment into steps of about 10 ms that any worker can take.
#pragma once

#include <vector>

#include "sweep/experiment.hpp"

namespace mm {

/// Part of one trial. Keys are cut into slices, and a slice takes one step or, if many targets end
/// in it, several.
struct Step {
  int first = 0;  ///< The slice runs from this key up to `end`.
  int end = 0;
  std::vector<int> targets;  ///< The targets read in this step, as places in the plan's list.
  bool closes_slice = false;
  bool slow = false;  ///< Too long to wait for when the job is cancelled.
};

struct Plan {
  Setup setup;  ///< With no more queries than the largest target has keys.
  int trials = 1;
  double multiply_adds = 0;     ///< In each trial.
  std::vector<Target> targets;  ///< Store by store, in the order asked.
  std::vector<Step> steps;      ///< In order of memories; the same for every trial.
};

/// Throws std::invalid_argument if the experiment is past a limit.
///
/// Where slices are cut depends only on the dimension and the number of queries. A target's sums
/// are therefore added in the same order whatever else is measured, and by however many workers.
Plan plan_sweep(const SweepOptions& options);

// Each throws std::invalid_argument for a measurement that is too large, or empty.
void check_work(double multiply_adds);
void check_some_memories(const Experiment& experiment);

/// Whether a target is read from streamed sums. If not, it is read from the keys themselves.
bool is_streamed(const Target& target, int dim);

}  // namespace mm
