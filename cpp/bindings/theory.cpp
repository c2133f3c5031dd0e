#include "theory/theory.hpp"

#include <cmath>
#include <optional>
#include <vector>

#include "bindings/experiment_args.hpp"
#include "bindings/plain.hpp"

namespace mm {
namespace {

Theory theory_of(const Store& store, const Setup& setup, double sharpness) {
  return {store, setup.dim, sharpness, setup.query_similarity, setup.shared_value};
}

Plain bind_capacities(const Args& args) {
  const Experiment experiment = experiment_from(args);
  std::vector<Plain> capacities;
  for (const Store* store : experiment.stores) {
    const Theory theory = theory_of(*store, experiment.setup, experiment.sharpness);
    capacities.push_back(Plain()
                             .set("store", store->name)
                             .set("capacity", theory.capacity())
                             .set("ruleOfThumb", theory.rule_of_thumb()));
  }
  return Plain().set("capacities", capacities);
}

// A typed array cannot hold null, so NaN stands in for it until the wrapper.
Plain plain_expected_curve(const Experiment& experiment, const Store& store) {
  std::vector<double> ratios;
  std::vector<double> read_errors;
  std::vector<double> sharpness;
  std::optional<Theory> theory;
  for (const double memories : experiment.memories) {
    const double ruled = experiment.sharpness_at(store, memories);
    if (!theory || ruled != sharpness.back()) {
      theory = theory_of(store, experiment.setup, ruled);
    }
    const bool known = experiment.setup.key_skew == 0;
    sharpness.push_back(ruled);
    ratios.push_back(known ? theory->ratio(memories).value_or(NAN) : NAN);
    read_errors.push_back(known ? theory->read_error(memories).value_or(NAN) : NAN);
  }
  return Plain()
      .set("store", store.name)
      .set("ratios", ratios)
      .set("readErrors", read_errors)
      .set("sharpness", sharpness);
}

Plain bind_expected_curves(const Args& args) {
  const Experiment experiment = experiment_from(args);
  std::vector<Plain> curves;
  curves.reserve(experiment.stores.size());
  for (const Store* store : experiment.stores) {
    curves.push_back(plain_expected_curve(experiment, *store));
  }
  return Plain().set("curves", curves);
}

}  // namespace

EMSCRIPTEN_BINDINGS(theory) {
  expose<bind_capacities>("capacities");
  expose<bind_expected_curves>("expectedCurves");
}

}  // namespace mm
