// Asks a store one batch of queries: adds up real values into reads, then finds each read's word.
#pragma once

#include <optional>
#include <vector>

#include "accuracy/plan.hpp"
#include "accuracy/weighing.hpp"
#include "sweep/reading.hpp"

namespace mm {

/// All that a batch carries from one slice of its work to the next.
struct Asking {
  Probes probes;
  int tiles_done = 0;
  Matrix reads;  ///< A column a query.
  int words_done = 0;
  std::vector<int> best_words;
  std::vector<float> best_scores;
};

struct Marks {
  int asked = 0;
  int right = 0;
  Reading reading;  ///< Only under a rule. A store's ratio comes from its sweep.
};

/// It holds either the marks, or what to go on from.
struct AskingStep {
  double progress = 0;
  std::optional<Asking> asking;
  std::optional<Marks> marks;
};

/// Works for about 20 ms. The first call has no `asking`, and for least squares it has the batch's
/// rows of `least_squares_probes` in `solved`.
AskingStep ask_batch(const Quiz& quiz, int trial, int batch,
                     const std::optional<FloatMatrix>& solved, std::optional<Asking> asking);

}  // namespace mm
