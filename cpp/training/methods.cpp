#include "training/methods.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "sampling/keys.hpp"
#include "sampling/random.hpp"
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

const std::vector<Method>& all_methods() {
  static const std::vector<Method> methods = {
      {"unit-per-fact", 2, one_unit_per_fact},
      {"random-features", 4, random_features},
      {"trained", 32, nullptr},
  };
  return methods;
}

const Method& find_method(const std::string& name) {
  return find_named(all_methods(), name, "method", "methods");
}

Readout construct_mlp(const Method& method, const MlpTask& task) {
  if (method.construct == nullptr) {
    throw std::invalid_argument("method must be a construction, and " + std::string(method.name) +
                                " is not");
  }
  return method.construct(task);
}

namespace {

/// One random projection of every key for each unit. More units extend the same projections.
Matrix random_projections(const MlpTask& task, const Matrix& keys, uint32_t index) {
  Random random(task.seed, kFeatureStream, index);
  Matrix directions(task.dim, task.units);
  for (int unit = 0; unit < task.units; ++unit) {
    for (int i = 0; i < task.dim; ++i) directions(i, unit) = random.normal();
  }
  return multiply(keys, directions);
}

}  // namespace

Readout one_unit_per_fact(const MlpTask& task) {
  KeyedFacts facts = keyed_facts(task);
  const int stored = std::min(task.units, task.memories);
  const Matrix cosines = multiply(facts.keys, facts.keys.topRows(stored).transpose());
  double closest = 0;
  for (int fact = 0; fact < task.memories; ++fact) {
    for (int unit = 0; unit < stored; ++unit) {
      if (unit != fact) closest = std::max(closest, cosines(fact, unit));
    }
  }
  const double threshold = (closest + 1) / 2;

  Matrix hidden = Matrix::Zero(task.memories, task.units);
  Matrix scores = Matrix::Zero(task.memories, task.classes);
  for (int fact = 0; fact < task.memories; ++fact) {
    for (int unit = 0; unit < stored; ++unit) {
      hidden(fact, unit) = std::max(0.0, cosines(fact, unit) - threshold) / (1 - threshold);
      scores(fact, facts.labels[unit]) += hidden(fact, unit);
    }
  }
  return read_answers(std::move(hidden), scores, std::move(facts.labels),
                      task.units * (task.dim + task.classes));
}

Readout random_features(const MlpTask& task) {
  KeyedFacts facts = keyed_facts(task);
  Matrix features =
      random_projections(task, facts.keys, 0).cwiseProduct(random_projections(task, facts.keys, 1));

  Matrix values = Matrix::Zero(task.memories, task.classes);
  if (task.own_values) {
    values = random_keys(KeySource{task.seed, 1, task.dim, 0}, 0, task.memories);
    std::iota(facts.labels.begin(), facts.labels.end(), 0);
  } else {
    for (int fact = 0; fact < task.memories; ++fact) values(fact, facts.labels[fact]) = 1;
  }
  Matrix scores = multiply(features, multiply(features.transpose(), values));
  if (task.own_values) scores = multiply(scores, values.transpose());

  const int parameters = task.units * (2 * task.dim + static_cast<int>(values.cols()));
  return read_answers(std::move(features), scores, std::move(facts.labels), parameters);
}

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
