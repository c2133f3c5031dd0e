#include "accuracy/batch.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "accuracy/expected.hpp"
#include "accuracy/vocabulary.hpp"
#include "checks.hpp"

namespace mm {
namespace {

constexpr double kSliceMultiplyAdds = 2e8;

// The cost of gating a weight or comparing a score, in multiply-adds.
constexpr double kHandling = 16;

BatchState start_batch(const Evaluation& evaluation, Probes probes) {
  const auto width = static_cast<size_t>(probes.vectors.cols());
  return {.probes = std::move(probes),
          .reads = Matrix::Zero(evaluation.vocabulary > 0 ? evaluation.value_dim : 0,
                                static_cast<int>(width)),
          .best_words = std::vector<int>(width),
          .best_scores = std::vector<float>(width, std::numeric_limits<float>::lowest())};
}

/// Newest first, as a rule needs.
void read_tiles(const Evaluation& evaluation, int trial, Vocabulary& words, int end,
                BatchState& state) {
  const int tiles = (evaluation.memories + kTileKeys - 1) / kTileKeys;
  Weigher weigher(evaluation, trial, state.probes);
  ValueAdder adder(words, static_cast<int>(state.reads.cols()));
  while (state.tiles_done < end) {
    const int tile = tiles - 1 - state.tiles_done;
    const int count = std::min(kTileKeys, evaluation.memories - (tile * kTileKeys));
    weigher.weigh(tile, count);
    if (evaluation.vocabulary > 0) {
      adder.add(tile * kTileKeys, count, weigher.weights(), weigher.scales(), state.reads);
    }
    state.tiles_done = weigher.spent() ? tiles : state.tiles_done + 1;
  }
}

void decode_words(Vocabulary& words, int end, BatchState& state) {
  FloatMatrix directions = FloatMatrix::Zero(state.reads.rows(), state.reads.cols());
  for (int query = 0; query < state.reads.cols(); ++query) {
    const double largest = state.reads.col(query).cwiseAbs().maxCoeff();
    if (largest > 0) directions.col(query) = (state.reads.col(query) / largest).cast<float>();
  }
  keep_best_words(words, state.words_done, end, directions, state.best_words.data(),
                  state.best_scores.data());
  state.words_done = end;
}

BatchResult score_batch(const Evaluation& evaluation, const Vocabulary& words,
                        const BatchState& state) {
  const Probes& probes = state.probes;
  BatchResult result;
  result.asked = static_cast<int>(probes.targets.size());
  std::vector<QueryWeights> weights;
  for (int query = 0; query < result.asked; ++query) {
    if (evaluation.vocabulary > 0 &&
        state.best_words[query] == words.word_of(probes.targets[query])) {
      ++result.right;
    }
    weights.push_back({probes.signals[query], {0, probes.sums[query], probes.squares[query]}});
  }
  if (evaluation.scheme->rule != nullptr) {
    result.reading = reading_of(weights, *evaluation.scheme->store, evaluation.setup.shared_value);
  }
  return result;
}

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
        *evaluation.scheme, filling_of(evaluation), evaluation.sharpness, evaluation.setting,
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

BatchStep advance_batch(const Evaluation& evaluation, int trial, int batch,
                        const std::optional<FloatMatrix>& solved, std::optional<BatchState> state) {
  if (!state) {
    state = start_batch(evaluation,
                        start_probes(evaluation, trial, batch, solved ? &*solved : nullptr));
  }
  const int tiles = (evaluation.memories + kTileKeys - 1) / kTileKeys;
  const double per_tile =
      (multiply_adds_per_memory(evaluation) + kHandling) * kBatchQueries * kTileKeys;
  const double per_word = (evaluation.value_dim + kHandling) * kBatchQueries;
  const auto slice_end = [](int done, int all, double each) {
    return std::min(all, done + 1 + static_cast<int>(kSliceMultiplyAdds / each));
  };

  Vocabulary words(evaluation, trial, batch);
  if (state->tiles_done < tiles) {
    read_tiles(evaluation, trial, words, slice_end(state->tiles_done, tiles, per_tile), *state);
  }
  if (state->tiles_done == tiles) {
    if (evaluation.vocabulary > 0) {
      decode_words(words, slice_end(state->words_done, evaluation.vocabulary, per_word), *state);
    }
    if (state->words_done == evaluation.vocabulary)
      return {1, std::nullopt, score_batch(evaluation, words, *state)};
  }
  const double done = (state->tiles_done * per_tile) + (state->words_done * per_word);
  return {done / ((tiles * per_tile) + (evaluation.vocabulary * per_word)), std::move(state),
          std::nullopt};
}

EvaluationResult summarise_evaluation(const Evaluation& evaluation,
                                      const std::vector<BatchResult>& results) {
  if (results.empty()) refuse("the number of batches", "at least 1", 0);
  EvaluationResult summary;
  if (evaluation.vocabulary > 0) summary.decoded = accuracy_of(evaluation, results);
  if (evaluation.scheme->rule != nullptr) summary.point = rule_point(evaluation, results);
  return summary;
}

}  // namespace mm
