// The MLPs' units as memories: what each adds to an answer, and what its value stands for.
#pragma once

#include <vector>

#include "model/inquiry.hpp"
#include "model/weights.hpp"

namespace mm::model {

/// Each unit's direct share in one token's logit.
struct Contributions {
  std::vector<float> each;     ///< At layer × units + unit.
  std::vector<int> strongest;  ///< Places in `each`, largest first.
  double total = 0;            ///< Of all the units.
  double logit = 0;            ///< The rest of it comes from attention and the embedding.
};

/// `units` holds each layer's activations at one token, and `stream` is that token's last. The
/// final norm's scale is taken as fixed. Logits count from their mean over the vocabulary, because
/// what raises them all changes no probability.
Contributions contributions(const Weights& weights, const std::vector<std::vector<float>>& units,
                            const std::vector<float>& stream, int answer, int top);

/// The tokens whose logits a unit's value raises most.
struct TopTokens {
  std::vector<int> ids;
  int ahead = 0;  ///< How many tokens it raises more than the answer.
};

/// A unit that fires `negative` adds the opposite of its value.
TopTokens top_tokens(const Weights& weights, int layer, int unit, bool negative, int answer,
                     int top);

}  // namespace mm::model
