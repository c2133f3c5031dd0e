#include "sweep/experiment.hpp"

#include <stdexcept>

#include "checks.hpp"
#include "limits.hpp"

namespace mm {

Experiment::Experiment(const SweepOptions& options)
    : setup{.dim = kDimLimit.whole(options.dim),
            .queries = kQueriesLimit.whole(options.queries),
            .seed = options.seed,
            .query_similarity = kQuerySimilarityLimit.above(options.query_similarity),
            .key_skew = kKeySkewLimit.within(options.key_skew),
            .shared_value = kSharedValueLimit.within(options.shared_value)},
      stores(options.stores),
      memories(options.memories),
      trials(kTrialsLimit.whole(options.trials)),
      sharpness(resolve_sharpness(options.sharpness, setup.dim)),
      sharpness_rule(options.sharpness_rule),
      reference_length(kReferenceLengthLimit.within(options.reference_length)) {
  if (stores.empty()) {
    throw std::invalid_argument("stores must list at least one store");
  }
  for (const double count : memories) {
    kMemoriesLimit.within(count);
  }
}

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

}  // namespace mm
