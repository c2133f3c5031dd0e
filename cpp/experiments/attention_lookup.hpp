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

/// All that a layer without the softmax has to keep.
struct CollapsedCache {
  Matrix matrix;  ///< Σ value × keyᵀ
  Vector output;  ///< That matrix times the query.
};

/// One step of causal attention over a fixed sentence. Vectors are rows.
struct AttentionLookup {
  std::vector<std::string> words;  ///< The whole sentence.
  Vector query;
  Matrix keys;  ///< Of the tokens so far, like the values, scores and weights.
  Matrix values;
  Vector scores;
  Vector weights;
  Vector output;                            ///< Summed pair by pair.
  std::optional<CollapsedCache> collapsed;  ///< Only without the softmax.
  int stored_numbers;                       ///< What the layer must keep for the next token.
};

AttentionLookup look_up_in_sentence(const LookupSettings& settings);

}  // namespace mm
