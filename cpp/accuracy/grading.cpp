#include "accuracy/grading.hpp"

#include <algorithm>
#include <cmath>

#include "accuracy/expected.hpp"
#include "checks.hpp"

namespace mm {
namespace {

/// Reads in one batch share a vocabulary, and under a positive gate they succeed or fail together.
/// So this is the larger of two estimates: Wilson's for independent reads, which is not 0 when all
/// agree, and the one from the spread between batches.
double standard_error(const std::vector<Marks>& marks, double asked, double accuracy) {
  const double wilson = std::sqrt((asked * accuracy * (1 - accuracy)) + 0.25) / (asked + 1);
  const auto batches = static_cast<double>(marks.size());
  if (batches < 2) return wilson;
  double squares = 0;
  for (const Marks& batch : marks) squares += std::pow(batch.right - (accuracy * batch.asked), 2);
  return std::max(wilson, std::sqrt(squares * batches / (batches - 1)) / asked);
}

Filling filling_of(const Quiz& quiz) {
  return {quiz.setup.dim, static_cast<double>(quiz.memories), quiz.setup.query_similarity};
}

Accuracy accuracy_of(const Quiz& quiz, const std::vector<Marks>& marks) {
  double asked = 0;
  double right = 0;
  for (const Marks& batch : marks) {
    asked += batch.asked;
    right += batch.right;
  }
  Accuracy result = {right / asked, standard_error(marks, asked, right / asked), std::nullopt};
  const Setup& setup = quiz.setup;
  if (setup.has_theory() && setup.shared_value == 0 &&
      (quiz.scheme->store->gated() || setup.query_similarity == 1)) {
    result.expected_accuracy =
        expected_accuracy(*quiz.scheme, filling_of(quiz), quiz.sharpness, quiz.decay,
                          DecodingOdds(quiz.vocabulary, quiz.value_dim));
  }
  return result;
}

Point rule_point(const Quiz& quiz, const std::vector<Marks>& marks) {
  std::vector<Reading> readings;
  for (const Marks& batch : marks) readings.push_back(batch.reading);
  Point point = pool_readings(quiz.setup, quiz.target(), readings);
  // Weights are as often negative as positive, so a shared value changes nothing.
  if (quiz.setup.has_theory()) {
    point.expected_ratio =
        expected_rule_ratio(quiz.writing(), filling_of(quiz), quiz.setup.queries);
  }
  return point;
}

}  // namespace

Grade grade_quiz(const Quiz& quiz, const std::vector<Marks>& marks) {
  if (marks.empty()) refuse("the number of batches", "at least 1", 0);
  Grade grade;
  if (quiz.vocabulary > 0) grade.decoded = accuracy_of(quiz, marks);
  if (quiz.scheme->rule != nullptr) grade.point = rule_point(quiz, marks);
  return grade;
}

}  // namespace mm
