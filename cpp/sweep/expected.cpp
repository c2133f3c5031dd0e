#include "sweep/expected.hpp"

#include "theory/theory.hpp"

namespace mm {
namespace {

ExpectedCurve expected_curve(const Experiment& experiment, const Store& store) {
  ExpectedCurve curve;
  curve.store = &store;
  const bool known = experiment.setup.has_theory();
  // A theory costs a quadrature, so it is kept while the sharpness stays.
  std::optional<Theory> theory;
  for (const double memories : experiment.memories) {
    const double sharpness = experiment.sharpness_at(store, memories);
    if (!theory || sharpness != curve.sharpness.back()) {
      theory = experiment.setup.theory(store, sharpness);
    }
    curve.sharpness.push_back(sharpness);
    curve.ratios.push_back(known ? theory->ratio(memories) : std::nullopt);
    curve.read_errors.push_back(known ? theory->read_error(memories) : std::nullopt);
  }
  return curve;
}

}  // namespace

std::vector<Capacity> expected_capacities(const SweepOptions& options) {
  const Experiment experiment(options);
  std::vector<Capacity> capacities;
  for (const Store* store : experiment.stores) {
    const Theory theory = experiment.setup.theory(*store, experiment.sharpness);
    capacities.push_back({store, theory.capacity(), theory.rule_of_thumb()});
  }
  return capacities;
}

std::vector<ExpectedCurve> expected_curves(const SweepOptions& options) {
  const Experiment experiment(options);
  std::vector<ExpectedCurve> curves;
  for (const Store* store : experiment.stores) {
    curves.push_back(expected_curve(experiment, *store));
  }
  return curves;
}

}  // namespace mm
