#include "training/capacity_search.hpp"

#include <algorithm>

#include "training/mlp.hpp"

namespace mm {
namespace {

constexpr double kSearchPrecision = 1.0 / 32;

/// Empty while the layer is still training.
std::optional<Readout> try_facts(const Method& method, const MlpTask& task,
                                 TrainingState& training) {
  if (method.construct != nullptr) return method.construct(task);
  Mlp mlp(task);
  train_slice(mlp, {.steps = task.steps}, task.steps, training);
  if (training.step < task.steps) return std::nullopt;
  return mlp.read(weights_in(training.numbers, mlp.parameters()));
}

}  // namespace

CapacitySearch search_capacity(const Method& method, MlpTask task,
                               const std::optional<CapacitySearch>& from) {
  CapacitySearch search =
      from.value_or(CapacitySearch{.failed = method.too_many_a_unit * task.units});
  task.memories = (search.held + search.failed + 1) / 2;
  const std::optional<Readout> readout = try_facts(method, task, search.training);
  if (!readout) return search;

  const bool holds = readout->recalled >= kHeldShare * task.memories;
  (holds ? search.held : search.failed) = task.memories;
  search.parameters = readout->parameters;
  search.training = {};
  search.done = search.failed - search.held <= std::max(1.0, search.held * kSearchPrecision);
  return search;
}

}  // namespace mm
