#include "accuracy/plan.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "checks.hpp"
#include "limits.hpp"
#include "sweep/plan.hpp"

namespace mm {
namespace {

/// Under a positive gate, reads that share a vocabulary succeed or fail together. It takes several
/// vocabularies to see how much.
constexpr int kFewestVocabularies = 4;

int batch_queries(const Store& store, int queries, int trials) {
  const int batches = store.linear ? 1 : (kFewestVocabularies + trials - 1) / trials;
  return std::clamp(queries / batches, 1, kBatchQueries);
}

}  // namespace

const std::vector<Scheme>& all_schemes() {
  static const std::vector<Scheme> schemes = [] {
    std::vector<Scheme> list;
    for (const Store& store : all_stores()) list.push_back({store.name, store.label, &store});
    for (const WriteRule& rule : all_write_rules()) {
      if (rule.decays || rule.correction == Correction::kAlongKey) {
        list.push_back({rule.name, rule.label, &find_store("outer-product"), &rule});
      }
    }
    return list;
  }();
  return schemes;
}

const Scheme& find_scheme(const std::string& name) {
  return find_named(all_schemes(), name, "store", "stores");
}

int age_of_query(int query, int queries, int memories) {
  constexpr double kGoldenShare = 0.618;
  auto stride = static_cast<int>(kGoldenShare * queries);
  while (std::gcd(stride, queries) != 1) ++stride;
  const int64_t span = query * stride % queries;
  return static_cast<int>(((2 * span) + 1) * memories / (int64_t{2} * queries));
}

double multiply_adds_per_memory(const Evaluation& evaluation) {
  const int passes = evaluation.scheme->rule != nullptr ? 2 : 1;
  return (passes * evaluation.setup.dim) + (evaluation.vocabulary > 0 ? evaluation.value_dim : 0);
}

EvaluationPlan plan_evaluations(const std::vector<const Scheme*>& stores, SweepOptions sweep,
                                const DecodingOptions& decoding) {
  sweep.stores.clear();
  for (const Scheme* scheme : stores) sweep.stores.push_back(scheme->store);
  const Experiment experiment(sweep);
  check_some_memories(experiment);
  Evaluation evaluation = {
      .setup = experiment.setup,
      .setting = {kDecayLimit.above(decoding.decay),
                  kWriteStrengthLimit.within(decoding.write_strength)},
      .vocabulary = decoding.vocabulary ? kVocabularyLimit.whole(*decoding.vocabulary) : 0,
      .value_dim = kValueDimLimit.whole(decoding.value_dim.value_or(experiment.setup.dim))};

  EvaluationPlan plan = {experiment.trials, {}};
  double total = 0;
  for (const Scheme* scheme : stores) {
    for (const double memories : experiment.memories) {
      evaluation.scheme = scheme;
      evaluation.memories = kMemoriesLimit.whole(memories);
      evaluation.sharpness = experiment.sharpness_at(*scheme->store, memories);
      evaluation.setup.queries = std::min(experiment.setup.queries, evaluation.memories);
      const int queries =
          evaluation.vocabulary > 0 || scheme->rule != nullptr ? evaluation.setup.queries : 0;
      const double each = (memories * multiply_adds_per_memory(evaluation)) +
                          (static_cast<double>(evaluation.vocabulary) * evaluation.value_dim);
      const double multiply_adds = each * queries * plan.trials;
      const int size = evaluation.batch_queries =
          batch_queries(*scheme->store, queries, plan.trials);
      plan.evaluations.push_back({evaluation, (queries + size - 1) / size, multiply_adds});
      total += multiply_adds;
    }
  }
  check_work(total);
  return plan;
}

}  // namespace mm
