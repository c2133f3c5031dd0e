// The build turns what this returns into typed constants, so that nothing is listed twice.
#include <vector>

#include "bindings/experiment_args.hpp"
#include "bindings/plain.hpp"
#include "limits.hpp"
#include "training/database.hpp"

namespace mm {
namespace {

std::vector<Plain> catalogue_stores() {
  std::vector<Plain> stores;
  for (const Store& store : all_stores()) {
    stores.push_back(Plain()
                         .set("name", store.name)
                         .set("label", store.label)
                         .set("kind", store.gated() ? "gated" : "least-squares")
                         .set("linear", store.linear)
                         .set("usesSharpness", store.uses_sharpness)
                         .set("formula", store.formula)
                         .set("ruleOfThumb", store.rule_of_thumb_formula));
  }
  return stores;
}

std::vector<Plain> catalogue_rules() {
  std::vector<Plain> rules;
  for (const SharpnessRule& rule : all_sharpness_rules()) {
    rules.push_back(
        Plain().set("name", rule.name).set("label", rule.label).set("formula", rule.formula));
  }
  return rules;
}

Plain catalogue_defaults() {
  const Experiment defaults;
  return plain_setup(defaults.setup)
      .set("trials", defaults.trials)
      .set("sharpnessRule", defaults.sharpness_rule->name)
      .set("referenceLength", defaults.reference_length);
}

Plain catalogue_limits() {
  Plain limits;
  for (const Limit& limit :
       {kDimLimit, kMemoriesLimit, kQueriesLimit, kTrialsLimit, kSeedLimit, kSharpnessLimit,
        kReferenceLengthLimit, kQuerySimilarityLimit, kKeySkewLimit, kSharedValueLimit}) {
    limits.set(limit.name, Plain().set("min", limit.min).set("max", limit.max));
  }
  return limits.set("multiplyAdds", kMostMultiplyAdds);
}

Plain catalogue_fact_limits() {
  return Plain()
      .set("facts", kMostFacts)
      .set("subjects", kMostSubjects)
      .set("predicates", kMostPredicates)
      .set("objects", kMostObjects);
}

Plain bind_catalogue(const Args& /*args*/) {
  return Plain()
      .set("STORES", catalogue_stores())
      .set("SHARPNESS_RULES", catalogue_rules())
      .set("DEFAULTS", catalogue_defaults())
      .set("LIMITS", catalogue_limits())
      .set("FACT_LIMITS", catalogue_fact_limits());
}

}  // namespace

EMSCRIPTEN_BINDINGS(catalogue) { expose<bind_catalogue>("catalogue"); }

}  // namespace mm
