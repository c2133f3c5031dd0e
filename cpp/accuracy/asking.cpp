#include "accuracy/asking.hpp"

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>

#include "accuracy/columns_kernel.hpp"
#include "accuracy/vocabulary.hpp"
#include "accuracy/words_kernel.hpp"

namespace mm {
namespace {

constexpr double kSliceMultiplyAdds = 2e8;

// Gating a weight or comparing a score, in multiply-adds.
constexpr double kHandling = 16;

Asking start_asking(const Quiz& quiz, Probes probes) {
  const auto width = static_cast<size_t>(probes.vectors.cols());
  return {.probes = std::move(probes),
          .reads = Matrix::Zero(quiz.vocabulary > 0 ? quiz.value_dim : 0, static_cast<int>(width)),
          .best_words = std::vector<int>(width),
          .best_scores = std::vector<float>(width, std::numeric_limits<float>::lowest())};
}

/// Newest first, as a rule needs.
void read_tiles(const Quiz& quiz, int trial, Vocabulary& words, int end, Asking& asking) {
  const int tiles = (quiz.memories + kTileKeys - 1) / kTileKeys;
  Weigher weigher(quiz, trial, asking.probes);
  ValueAdder adder(words, static_cast<int>(asking.reads.cols()));
  while (asking.tiles_done < end) {
    const int tile = tiles - 1 - asking.tiles_done;
    const int count = std::min(kTileKeys, quiz.memories - (tile * kTileKeys));
    weigher.weigh(tile, count);
    if (quiz.vocabulary > 0) {
      adder.add(tile * kTileKeys, count, weigher.weights(), weigher.scales(), asking.reads);
    }
    asking.tiles_done = weigher.spent() ? tiles : asking.tiles_done + 1;
  }
}

void decode_words(Vocabulary& words, int end, Asking& asking) {
  FloatMatrix directions = FloatMatrix::Zero(asking.reads.rows(), asking.reads.cols());
  for (int query = 0; query < asking.reads.cols(); ++query) {
    const double largest = asking.reads.col(query).cwiseAbs().maxCoeff();
    if (largest > 0) directions.col(query) = (asking.reads.col(query) / largest).cast<float>();
  }
  keep_best_words(words, asking.words_done, end, directions, asking.best_words.data(),
                  asking.best_scores.data());
  asking.words_done = end;
}

Marks mark(const Quiz& quiz, const Vocabulary& words, const Asking& asking) {
  const Probes& probes = asking.probes;
  Marks marks;
  marks.asked = static_cast<int>(probes.targets.size());
  std::vector<QueryWeights> weights;
  for (int query = 0; query < marks.asked; ++query) {
    if (quiz.vocabulary > 0 && asking.best_words[query] == words.word_of(probes.targets[query])) {
      ++marks.right;
    }
    weights.push_back({probes.signals[query], {0, probes.sums[query], probes.squares[query]}});
  }
  if (quiz.scheme->rule != nullptr) {
    marks.reading = reading_of(weights, *quiz.scheme->store, quiz.setup.shared_value);
  }
  return marks;
}

}  // namespace

AskingStep ask_batch(const Quiz& quiz, int trial, int batch,
                     const std::optional<FloatMatrix>& solved, std::optional<Asking> asking) {
  if (!asking) {
    asking = start_asking(quiz, start_probes(quiz, trial, batch, solved ? &*solved : nullptr));
  }
  const int tiles = (quiz.memories + kTileKeys - 1) / kTileKeys;
  const double per_tile = (multiply_adds_per_memory(quiz) + kHandling) * kBatchQueries * kTileKeys;
  const double per_word = (quiz.value_dim + kHandling) * kBatchQueries;
  const auto slice_end = [](int done, int all, double each) {
    return std::min(all, done + 1 + static_cast<int>(kSliceMultiplyAdds / each));
  };

  Vocabulary words(quiz, trial, batch);
  if (asking->tiles_done < tiles) {
    read_tiles(quiz, trial, words, slice_end(asking->tiles_done, tiles, per_tile), *asking);
  }
  if (asking->tiles_done == tiles) {
    if (quiz.vocabulary > 0) {
      decode_words(words, slice_end(asking->words_done, quiz.vocabulary, per_word), *asking);
    }
    if (asking->words_done == quiz.vocabulary) return {1, std::nullopt, mark(quiz, words, *asking)};
  }
  const double done = (asking->tiles_done * per_tile) + (asking->words_done * per_word);
  return {done / ((tiles * per_tile) + (quiz.vocabulary * per_word)), std::move(asking),
          std::nullopt};
}

}  // namespace mm
