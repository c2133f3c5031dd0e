// From the results of all an evaluation's batches to its result.
#pragma once

#include <optional>
#include <vector>

#include "accuracy/batch.hpp"
#include "serial.hpp"

namespace mm {

/// How often reads pick the right word. All three are null without a vocabulary.
struct Accuracy {
  /// The share of reads whose largest dot product is with their own value.
  std::optional<double> accuracy;
  /// The standard error of `accuracy`.
  std::optional<double> accuracy_error;
  /// What theory gives. Null for skewed keys or a shared value, and for least squares with an
  /// inexact query.
  std::optional<double> expected_accuracy;

  MM_SERIALISED(accuracy, accuracy_error, expected_accuracy)
};

struct EvaluationResult {
  Accuracy decoded;
  /// Only under a rule. It bears the outer product's name.
  std::optional<Point> point;

  MM_SERIALISED(decoded, point)
};

/// `results` are those of every batch of every trial.
EvaluationResult summarise_evaluation(const Evaluation& evaluation,
                                      const std::vector<BatchResult>& results);

}  // namespace mm
