#include "sweep/experiment.hpp"

#include <stdexcept>
#include <string>

#include "checks.hpp"
#include "limits.hpp"

namespace mm {

double Experiment::sharpness_at(const Store& store, double count) const {
  if (!store.uses_sharpness) {
    return 0;
  }
  const double ruled = sharpness * sharpness_rule->factor(count, reference_length);
  if (ruled > kSharpnessLimit.max) {
    throw std::invalid_argument("sharpness must be at most " + format_number(kSharpnessLimit.max) +
                                " after its rule, but \"" + sharpness_rule->name + "\" takes " +
                                format_number(sharpness) + " to " + format_number(ruled) + " at " +
                                format_number(count) + " memories");
  }
  return ruled;
}

void check_experiment(const Experiment& experiment) {
  const auto within = [](const Limit& limit, double value) {
    check_range(limit.name, value, limit.min, limit.max);
  };
  const auto above = [](const Limit& limit, double value) {
    check_above(limit.name, value, limit.min, limit.max);
  };
  if (experiment.stores.empty()) {
    throw std::invalid_argument("stores must list at least one store");
  }
  for (const double memories : experiment.memories) {
    within(kMemoriesLimit, memories);
  }
  within(kDimLimit, experiment.setup.dim);
  within(kQueriesLimit, experiment.setup.queries);
  within(kTrialsLimit, experiment.trials);
  above(kSharpnessLimit, experiment.sharpness);
  within(kReferenceLengthLimit, experiment.reference_length);
  above(kQuerySimilarityLimit, experiment.setup.query_similarity);
  within(kKeySkewLimit, experiment.setup.key_skew);
  within(kSharedValueLimit, experiment.setup.shared_value);
}

}  // namespace mm
