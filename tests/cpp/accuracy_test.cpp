#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <vector>

#include "accuracy/batch.hpp"
#include "accuracy/expected.hpp"
#include "accuracy/vocabulary.hpp"

namespace mm {
namespace {

Evaluation evaluation_of(const Scheme& scheme, int dim, int memories) {
  const SweepOptions sweep = {.stores = {},
                              .dim = static_cast<double>(dim),
                              .memories = {static_cast<double>(memories)},
                              .queries = 50};
  Evaluation evaluation =
      plan_evaluations({&scheme}, sweep,
                       {.vocabulary = 40, .value_dim = 9, .decay = 0.99, .write_strength = 0.6})
          .evaluations[0]
          .evaluation;
  evaluation.batch_queries = kBatchQueries;
  return evaluation;
}

BatchResult result_of(const Evaluation& evaluation) {
  std::optional<FloatMatrix> solved;
  if (!evaluation.scheme->store->gated()) solved = least_squares_probes(evaluation, 0, {});
  BatchStep step = advance_batch(evaluation, 0, 0, solved, std::nullopt);
  while (!step.result) step = advance_batch(evaluation, 0, 0, std::nullopt, step.state);
  return *step.result;
}

/// Builds the store in full from the same keys and words, and reads it.
int right_by_definition(const Evaluation& evaluation) {
  Vocabulary vocabulary(evaluation, 0, 0);
  Matrix words(evaluation.vocabulary, evaluation.value_dim);
  std::vector<float> drawn(vocabulary.width());
  for (int word = 0; word < evaluation.vocabulary; ++word) {
    vocabulary.draw(word, drawn.data());
    for (int c = 0; c < evaluation.value_dim; ++c) words(word, c) = drawn[c];
  }
  const Matrix keys = random_keys(evaluation.setup.keys(0), 0, evaluation.memories);
  Matrix values(evaluation.memories, evaluation.value_dim);
  for (int i = 0; i < evaluation.memories; ++i) values.row(i) = words.row(vocabulary.word_of(i));

  const Scheme& scheme = *evaluation.scheme;
  Matrix reads = values;  // Least squares is exact with fewer keys than dimensions.
  if (scheme.rule != nullptr) {
    reads = multiply(keys, write_in_order(evaluation.writing(), keys, values).transpose());
  } else if (scheme.store->gated()) {
    const auto gate = [&](double s) { return scheme.store->gate.weight(s, evaluation.sharpness); };
    reads = multiply(multiply(keys, keys.transpose()).unaryExpr(gate), values);
  }
  const Matrix scores = multiply(reads, words.transpose());
  int right = 0;
  for (int query = 0; query < evaluation.setup.queries; ++query) {
    const int age = age_of_query(query, evaluation.setup.queries, evaluation.memories);
    const int target = scheme.rule != nullptr ? evaluation.memories - 1 - age : query;
    right += scores(target, vocabulary.word_of(target)) == scores.row(target).maxCoeff() ? 1 : 0;
  }
  return right;
}

TEST(Accuracy, EverySchemeGetsRightWhatItsDefinitionDoes) {
  for (const Scheme& scheme : all_schemes()) {
    // More than one tile of keys, and an odd dim.
    const Evaluation evaluation = evaluation_of(scheme, 21, scheme.store->gated() ? 300 : 20);
    const BatchResult result = result_of(evaluation);
    EXPECT_EQ(result.asked, evaluation.setup.queries);
    EXPECT_EQ(result.right, right_by_definition(evaluation)) << scheme.name;
  }
}

TEST(Accuracy, ARulesQueriesAreSpreadEvenlyOverAges) {
  std::set<int> ages;
  for (int query = 0; query < 10; ++query) ages.insert(age_of_query(query, 10, 100));
  EXPECT_EQ(ages, (std::set<int>{5, 15, 25, 35, 45, 55, 65, 75, 85, 95}));
}

TEST(Accuracy, APerfectScoreStillHasAnError) {
  const Evaluation evaluation = evaluation_of(find_scheme("least-squares"), 21, 20);
  const Accuracy decoded = summarise_evaluation(evaluation, {result_of(evaluation)}).decoded;
  EXPECT_EQ(decoded.accuracy, 1);
  EXPECT_EQ(decoded.expected_accuracy, 1);
  EXPECT_NEAR(decoded.accuracy_error.value_or(0), 0.5 / 21, 1e-12);
}

TEST(ExpectedAccuracy, FallsFromCertaintyToAGuess) {
  for (const Scheme& scheme : all_schemes()) {
    const RecallTest test = {.store = &scheme, .vocabulary = 20, .accuracy = 0.9};
    const auto shares = expected_accuracies(test, 16, {1, 30, 1000, 1 << 26});
    EXPECT_NEAR(shares.front(), 1, 1e-9) << scheme.name;
    EXPECT_TRUE(std::is_sorted(shares.rbegin(), shares.rend())) << scheme.name;
    EXPECT_NEAR(shares.back(), 0.05, 0.01) << scheme.name;
  }
}

TEST(AccuracyCapacity, OfAMatrixGrowsWithItsParametersAndTheRatiosWithItsWidth) {
  const RecallTest test = {&find_scheme("outer-product"), 1 << 20, 0.9};
  const std::vector widths = {accuracy_capacity(test, 512), accuracy_capacity(test, 1024),
                              accuracy_capacity(test, 1 << 20)};
  EXPECT_NEAR(widths[1].capacity / widths[0].capacity, 4, 0.2);
  for (const WidthCapacity& width : widths) EXPECT_EQ(width.ratio_capacity, width.dim + 1);
  EXPECT_EQ(required_size(test, widths[1].capacity).value_or(Sizing{}).dim, 1024);
  EXPECT_EQ(required_size(test, widths[1].capacity + 1).value_or(Sizing{}).dim, 1025);
  EXPECT_THROW(required_size({test.store, 100, 1}, 10), std::invalid_argument);
}

TEST(AccuracyCrossing, LiesBetweenTwoCountsOnALogScale) {
  EXPECT_NEAR(accuracy_crossing({1, 10, 1000}, {1, 0.95, 0.85}, 0.9).value_or(0), 100, 1e-9);
  EXPECT_FALSE(accuracy_crossing({10, 1000}, {0.8, 0.7}, 0.9));
}

}  // namespace
}  // namespace mm
