#include "accuracy/summary.hpp"

#include <algorithm>
#include <cmath>

#include "accuracy/expected.hpp"
#include "checks.hpp"

namespace mm {
namespace {

/// Reads in one batch share a vocabulary, and under a positive gate they succeed or fail together.
/// So this is the larger of two estimates: Wilson's for independent reads, which is not 0 when all
/// agree, and the one from the spread between batches.
double standard_error(const std::vector<BatchResult>& results, double asked, double accuracy) {
  const double wilson = std::sqrt((asked * accuracy * (1 - accuracy)) + 0.25) / (asked + 1);
  const auto batches = static_cast<double>(results.size());
  if (batches < 2) return wilson;
  double squares = 0;
  for (const BatchResult& batch : results)
    squares += std::pow(batch.right - (accuracy * batch.asked), 2);
  return std::max(wilson, std::sqrt(squares * batches / (batches - 1)) / asked);
}

Filling filling_of(const Evaluation& evaluation) {
  return {evaluation.setup.dim, static_cast<double>(evaluation.memories),
          evaluation.setup.query_similarity};
}

Accuracy accuracy_of(const Evaluation& evaluation, const std::vector<BatchResult>& results) {
  double asked = 0;
  double right = 0;
  for (const BatchResult& batch : results) {
    asked += batch.asked;
    right += batch.right;
  }
  Accuracy result = {right / asked, standard_error(results, asked, right / asked), std::nullopt};
  const Setup& setup = evaluation.setup;
  if (setup.has_theory() && setup.shared_value == 0 &&
      (evaluation.scheme->store->gated() || setup.query_similarity == 1)) {
    result.expected_accuracy = expected_accuracy(
        *evaluation.scheme, filling_of(evaluation), evaluation.sharpness, evaluation.decay,
        DecodingOdds(evaluation.vocabulary, evaluation.value_dim));
  }
  return result;
}

Point rule_point(const Evaluation& evaluation, const std::vector<BatchResult>& results) {
  std::vector<Reading> readings;
  for (const BatchResult& batch : results) readings.push_back(batch.reading);
  Point point = pool_readings(evaluation.setup, evaluation.target(), readings);
  // Weights are as often negative as positive, so a shared value changes nothing.
  if (evaluation.setup.has_theory()) {
    point.expected_ratio =
        expected_rule_ratio(evaluation.writing(), filling_of(evaluation), evaluation.setup.queries);
  }
  return point;
}

}  // namespace

EvaluationResult summarise_evaluation(const Evaluation& evaluation,
                                      const std::vector<BatchResult>& results) {
  if (results.empty()) refuse("the number of batches", "at least 1", 0);
  EvaluationResult summary;
  if (evaluation.vocabulary > 0) summary.decoded = accuracy_of(evaluation, results);
  if (evaluation.scheme->rule != nullptr) summary.point = rule_point(evaluation, results);
  return summary;
}

}  // namespace mm
