#pragma once

#include <optional>
#include <string>
#include <vector>

#include "matrix.hpp"

namespace mm {

struct LookupSettings {
  int token;     ///< The position that asks, from 1 to the length of the sentence.
  bool softmax;  ///< Without it, the scores are the weights.
  bool tied;     ///< Use each token's own vector as its query, key and value.
};

/// One step of causal attention over a fixed sentence. Vectors are rows.
struct AttentionLookup {
  std::vector<std::string> words;  ///< The whole sentence.
  Matrix query;
  Matrix keys;  ///< Of the tokens so far, like the values, scores and weights.
  Matrix values;
  Matrix scores;
  Matrix weights;
  Matrix output;                        ///< Summed pair by pair.
  std::optional<Matrix> matrix;         ///< Σ value × keyᵀ; only without the softmax.
  std::optional<Matrix> matrix_output;  ///< That matrix times the query.
  int stored_numbers;                   ///< What the layer must keep for the next token.
};

AttentionLookup look_up_in_sentence(const LookupSettings& settings);

}  // namespace mm
