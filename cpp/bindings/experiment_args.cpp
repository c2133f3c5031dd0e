#include "bindings/experiment_args.hpp"

#include <string>

#include "limits.hpp"

namespace mm {
namespace {

int whole_within(const Args& args, const Limit& limit) {
  return args.integer(limit.name, static_cast<int>(limit.min), static_cast<int>(limit.max));
}

double number_or(const Args& args, const Limit& limit, double fallback) {
  return args.has(limit.name) ? args.number(limit.name) : fallback;
}

}  // namespace

Setup setup_from(const Args& args) {
  Setup setup;
  setup.dim = whole_within(args, kDimLimit);
  setup.queries = args.has("queries") ? whole_within(args, kQueriesLimit) : setup.queries;
  setup.seed = args.has("seed") ? args.seed() : setup.seed;
  setup.query_similarity = number_or(args, kQuerySimilarityLimit, setup.query_similarity);
  setup.key_skew = number_or(args, kKeySkewLimit, setup.key_skew);
  setup.shared_value = number_or(args, kSharedValueLimit, setup.shared_value);
  return setup;
}

Experiment experiment_from(const Args& args) {
  Experiment experiment;
  for (const std::string& name : args.texts("stores")) {
    experiment.stores.push_back(&find_store(name));
  }
  experiment.setup = setup_from(args);
  if (args.has("memories")) {
    experiment.memories = args.doubles("memories");
  }
  if (args.has("trials")) {
    experiment.trials = whole_within(args, kTrialsLimit);
  }
  if (args.has("sharpnessRule")) {
    experiment.sharpness_rule = &find_sharpness_rule(args.text("sharpnessRule"));
  }
  experiment.sharpness = number_or(args, kSharpnessLimit, default_sharpness(experiment.setup.dim));
  experiment.reference_length = number_or(args, kReferenceLengthLimit, experiment.reference_length);
  check_experiment(experiment);
  return experiment;
}

Target target_from(const Args& args) {
  return {&find_store(args.text("store")), whole_within(args, kMemoriesLimit),
          args.number("sharpness")};
}

Plain plain_setup(const Setup& setup) {
  return Plain()
      .set("dim", setup.dim)
      .set("queries", setup.queries)
      .set("seed", setup.seed)
      .set("querySimilarity", setup.query_similarity)
      .set("keySkew", setup.key_skew)
      .set("sharedValue", setup.shared_value);
}

Plain plain_point(const Target& target, const Point& point) {
  return Plain()
      .set("store", target.store->name)
      .set("memories", target.memories)
      .set("ratio", point.ratio)
      .set("medianRatio", point.median_ratio)
      .set("expectedRatio", point.expected_ratio)
      .set("readError", point.read_error);
}

}  // namespace mm
