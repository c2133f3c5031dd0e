// Asks a store one batch of queries: adds up real values into reads, then finds each read's word.
#pragma once

#include <optional>
#include <vector>

#include "accuracy/plan.hpp"
#include "accuracy/weighing.hpp"
#include "serial.hpp"
#include "sweep/reading.hpp"

namespace mm {

/// All that a batch carries from one slice of its work to the next.
struct BatchState {
  Probes probes;
  int tiles_done = 0;
  Matrix reads;  ///< A column a query.
  int words_done = 0;
  std::vector<int> best_words;
  std::vector<float> best_scores;

  MM_SERIALISED(probes, tiles_done, reads, words_done, best_words, best_scores)
};

struct BatchResult {
  int asked = 0;
  int right = 0;
  Reading reading;  ///< Only under a rule. A store's ratio comes from its sweep.

  MM_SERIALISED(asked, right, reading)
};

/// Holds the result once the batch is done, and until then the state to resume from.
struct BatchStep {
  double progress = 0;
  std::optional<BatchState> state;
  std::optional<BatchResult> result;

  MM_SERIALISED(progress, state, result)
};

/// Works for about 20 ms. The first call has no `state`, and for least squares it has the batch's
/// rows of `least_squares_probes` in `solved`.
BatchStep advance_batch(const Evaluation& evaluation, int trial, int batch,
                        const std::optional<FloatMatrix>& solved, std::optional<BatchState> state);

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
  /// Only under a write rule. Its store is given as the outer product.
  std::optional<Point> point;

  MM_SERIALISED(decoded, point)
};

/// `results` are those of every batch of every trial.
EvaluationResult summarise_evaluation(const Evaluation& evaluation,
                                      const std::vector<BatchResult>& results);

}  // namespace mm
