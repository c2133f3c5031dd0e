#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>
#include <vector>

#include "accuracy/asking.hpp"
#include "accuracy/expected.hpp"
#include "accuracy/grading.hpp"
#include "accuracy/vocabulary.hpp"

namespace mm {
namespace {

Quiz quiz_of(const Scheme& scheme, int dim, int memories) {
  const SweepOptions sweep = {.stores = {},
                              .dim = static_cast<double>(dim),
                              .memories = {static_cast<double>(memories)},
                              .queries = 50};
  return plan_quizzes({&scheme}, sweep, {.vocabulary = 40, .value_dim = 9, .decay = 0.99})
      .quizzes[0]
      .quiz;
}

Marks marks_of(const Quiz& quiz) {
  std::optional<FloatMatrix> solved;
  if (!quiz.scheme->store->gated()) solved = least_squares_probes(quiz, 0, {});
  AskingStep step = ask_batch(quiz, 0, 0, solved, std::nullopt);
  while (!step.marks) step = ask_batch(quiz, 0, 0, std::nullopt, step.asking);
  return *step.marks;
}

/// Builds the store in full from the same keys and words, and reads it.
int right_by_definition(const Quiz& quiz) {
  Vocabulary vocabulary(quiz, 0, 0);
  Matrix words(quiz.vocabulary, quiz.value_dim);
  std::vector<float> drawn(vocabulary.width());
  for (int word = 0; word < quiz.vocabulary; ++word) {
    vocabulary.draw(word, drawn.data());
    for (int c = 0; c < quiz.value_dim; ++c) words(word, c) = drawn[c];
  }
  const Matrix keys = random_keys(quiz.setup.keys(0), 0, quiz.memories);
  Matrix values(quiz.memories, quiz.value_dim);
  for (int i = 0; i < quiz.memories; ++i) values.row(i) = words.row(vocabulary.word_of(i));

  const Scheme& scheme = *quiz.scheme;
  Matrix reads = values;  // Least squares is exact with fewer keys than dimensions.
  if (scheme.rule != nullptr) {
    reads = multiply(keys, write_in_order(quiz.writing(), keys, values).transpose());
  } else if (scheme.store->gated()) {
    const auto gate = [&](double s) { return scheme.store->gate.weight(s, quiz.sharpness); };
    reads = multiply(multiply(keys, keys.transpose()).unaryExpr(gate), values);
  }
  const Matrix scores = multiply(reads, words.transpose());
  int right = 0;
  for (int query = 0; query < quiz.setup.queries; ++query) {
    const int age = age_of_query(query, quiz.setup.queries, quiz.memories);
    const int target = scheme.rule != nullptr ? quiz.memories - 1 - age : query;
    right += scores(target, vocabulary.word_of(target)) == scores.row(target).maxCoeff() ? 1 : 0;
  }
  return right;
}

TEST(Accuracy, EverySchemeGetsRightWhatItsDefinitionDoes) {
  for (const Scheme& scheme : all_schemes()) {
    // More than one tile of keys, and an odd dim.
    const Quiz quiz = quiz_of(scheme, 21, scheme.store->gated() ? 300 : 20);
    const Marks marks = marks_of(quiz);
    EXPECT_EQ(marks.asked, quiz.setup.queries);
    EXPECT_EQ(marks.right, right_by_definition(quiz)) << scheme.name;
  }
}

TEST(Accuracy, ARulesQueriesAreSpreadEvenlyOverAges) {
  std::set<int> ages;
  for (int query = 0; query < 10; ++query) ages.insert(age_of_query(query, 10, 100));
  EXPECT_EQ(ages, (std::set<int>{5, 15, 25, 35, 45, 55, 65, 75, 85, 95}));
}

TEST(Accuracy, APerfectScoreStillHasAnError) {
  const Quiz quiz = quiz_of(find_scheme("least-squares"), 21, 20);
  const Accuracy decoded = grade_quiz(quiz, {marks_of(quiz)}).decoded;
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
