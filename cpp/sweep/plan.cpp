#include "sweep/plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

#include "checks.hpp"
#include "limits.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

// Effort is counted in the kernel's multiply-adds, of which a laptop does this many in 10 ms.
constexpr double kStepEffort = 6e8;
constexpr double kSlowEffort = 20 * kStepEffort;

// What other work costs in those units.
constexpr double kWeightEffort = 16;         // Gating one similarity.
constexpr double kDrawEffort = 24;           // Drawing one coordinate.
constexpr double kFactorisationEffort = 30;  // One multiply-add in a factorisation.
constexpr double kReadingEffort = 3e6;       // Reading a target and working out its theory.

constexpr int kFirstSliceKeys = 1024;

int keys_per_slice(const Setup& setup) {
  const double scatter = std::min(setup.dim, 256) / 4.0;
  const double effort = (setup.dim + kWeightEffort) * (setup.queries + kDrawEffort + scatter);
  int keys = 2 * kFirstSliceKeys;
  while (2 * keys * effort <= kStepEffort) {
    keys *= 2;
  }
  return keys;
}

/// Slices start small, so that first results come quickly.
int slice_end(int first, int slice_keys) {
  if (first >= slice_keys) {
    return first + slice_keys;
  }
  return first == 0 ? kFirstSliceKeys : std::min(4 * first, slice_keys);
}

double factorisation_multiply_adds(const Target& target, const Setup& setup) {
  const double shorter = std::min(setup.dim, target.memories);
  return shorter * setup.dim * (shorter + std::min(setup.queries, target.memories));
}

/// The work that a target adds to the pass over the keys from `first` on.
double own_multiply_adds(const Target& target, const Experiment& experiment, int first) {
  if (!target.store->gated()) {
    return factorisation_multiply_adds(target, experiment.setup);
  }
  const bool own_sharpness =
      target.store->uses_sharpness && target.sharpness != experiment.sharpness;
  const double queries = std::min(experiment.setup.queries, target.memories);
  return own_sharpness ? kWeightEffort * queries * (target.memories - first) : 0;
}

double multiply_adds_per_key(const Experiment& experiment, int queries) {
  const double dim = experiment.setup.dim;
  double gates = 0;
  double scatter = 0;
  for (const Store* store : experiment.stores) {
    (store->gated() ? gates : scatter) = store->gated() ? dim * queries : dim * dim / 2;
  }
  return gates + scatter;
}

std::vector<Target> list_targets(const Experiment& experiment) {
  check_some_memories(experiment);
  std::vector<Target> targets;
  for (const Store* store : experiment.stores) {
    for (const double count : experiment.memories) {
      targets.push_back(
          {store, kMemoriesLimit.whole(count), experiment.sharpness_at(*store, count)});
    }
  }
  return targets;
}

std::vector<Step> list_steps(const Experiment& experiment, const std::vector<Target>& targets,
                             double effort_per_key) {
  std::multimap<int, int> by_memories;
  for (const Target& target : targets) {
    by_memories.emplace(target.memories, by_memories.size());
  }
  const int slice_keys = keys_per_slice(experiment.setup);
  const int most = by_memories.rbegin()->first;

  std::vector<Step> steps;
  auto next = by_memories.begin();
  for (int first = 0; first < most;) {
    Step step;
    step.first = first;
    step.end = std::min(slice_end(first, slice_keys), most);
    double effort = 0;
    int reached = 0;
    // A step takes all the targets of one size or none, so that it completes that size.
    for (; next != by_memories.end() && next->first <= step.end; ++next) {
      if (effort > kStepEffort && next->first > reached) {
        break;
      }
      const Target& target = targets[next->second];
      effort += kReadingEffort + (own_multiply_adds(target, experiment, first) *
                                  (target.store->gated() ? 1 : kFactorisationEffort));
      reached = next->first;
      step.targets.push_back(next->second);
    }
    step.closes_slice = next == by_memories.end() || next->first > step.end;
    step.slow = effort + (effort_per_key * (step.end - first)) > kSlowEffort;
    first = step.closes_slice ? step.end : first;
    steps.push_back(step);
  }
  return steps;
}

}  // namespace

void check_work(double multiply_adds) {
  if (multiply_adds > kMostMultiplyAdds) {
    throw std::invalid_argument(
        "this measurement needs " + format_number(std::ceil(multiply_adds / 1e11) / 10) +
        " trillion multiply-adds and the limit is 2^42 (4.4 trillion); lower memories, dim, "
        "queries or trials");
  }
}

void check_some_memories(const Experiment& experiment) {
  if (experiment.memories.empty()) {
    throw std::invalid_argument("memories must list at least one number of memories");
  }
}

bool is_streamed(const Target& target, int dim) {
  return target.store->gated() || !needs_the_keys(target.memories, dim);
}

Plan plan_sweep(const SweepOptions& options) {
  const Experiment experiment(options);
  Plan plan = {experiment.setup, experiment.trials, 0, list_targets(experiment), {}};
  const double most = *std::max_element(experiment.memories.begin(), experiment.memories.end());
  plan.setup.queries = std::min(plan.setup.queries, static_cast<int>(most));

  const double per_key = multiply_adds_per_key(experiment, plan.setup.queries);
  plan.multiply_adds = per_key * most;
  for (const Target& target : plan.targets) {
    plan.multiply_adds += own_multiply_adds(target, experiment, 0);
  }
  check_work(plan.multiply_adds * experiment.trials);

  plan.steps = list_steps(experiment, plan.targets, per_key);
  return plan;
}

}  // namespace mm
