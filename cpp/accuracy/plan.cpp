#include "accuracy/plan.hpp"

#include <algorithm>

#include "limits.hpp"
#include "sweep/plan.hpp"

namespace mm {

double multiply_adds_per_memory(const Quiz& quiz) {
  const int passes = quiz.scheme->rule != nullptr ? 2 : 1;
  return (passes * quiz.setup.dim) + (quiz.vocabulary > 0 ? quiz.value_dim : 0);
}

QuizPlan plan_quizzes(const std::vector<const Scheme*>& stores, SweepOptions sweep,
                      const DecodingOptions& decoding) {
  sweep.stores.clear();
  for (const Scheme* scheme : stores) sweep.stores.push_back(scheme->store);
  const Experiment experiment(sweep);
  check_some_memories(experiment);
  Quiz quiz = {
      .setup = experiment.setup,
      .decay = kDecayLimit.above(decoding.decay),
      .vocabulary = decoding.vocabulary ? kVocabularyLimit.whole(*decoding.vocabulary) : 0,
      .value_dim = kValueDimLimit.whole(decoding.value_dim.value_or(experiment.setup.dim))};

  QuizPlan plan = {experiment.trials, {}};
  double total = 0;
  for (const Scheme* scheme : stores) {
    for (const double memories : experiment.memories) {
      quiz.scheme = scheme;
      quiz.memories = kMemoriesLimit.whole(memories);
      quiz.sharpness = experiment.sharpness_at(*scheme->store, memories);
      quiz.setup.queries = std::min(experiment.setup.queries, quiz.memories);
      const int queries = quiz.vocabulary > 0 || scheme->rule != nullptr ? quiz.setup.queries : 0;
      const double each = (memories * multiply_adds_per_memory(quiz)) +
                          (static_cast<double>(quiz.vocabulary) * quiz.value_dim);
      const double multiply_adds = each * queries * plan.trials;
      plan.quizzes.push_back({quiz, (queries + kBatchQueries - 1) / kBatchQueries, multiply_adds});
      total += multiply_adds;
    }
  }
  check_work(total);
  return plan;
}

}  // namespace mm
