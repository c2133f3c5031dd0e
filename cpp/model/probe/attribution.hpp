// Which of the MLPs' units give a prompt its answer, and what happens without them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/inquiry.hpp"
#include "model/probe/predict.hpp"
#include "model/weights.hpp"

namespace mm::model {

/// Each unit's direct share in one token's logit.
struct Contributions {
  std::vector<float> each;     ///< At layer × units + unit.
  std::vector<int> strongest;  ///< Places in `each`, largest first.
  double total = 0;            ///< Of all the units.
  double logit = 0;            ///< The rest of it comes from attention, the embedding and biases.
};

/// `units` holds each layer's activations at one token, and `residual` is that token's last. The
/// final norm's scale is taken as fixed. Logits count from their mean over the vocabulary, because
/// what raises them all changes no probability.
Contributions contributions(const Weights& weights, const std::vector<std::vector<float>>& units,
                            const std::vector<float>& residual, int answer, int top);

/// The tokens whose logits a unit's value raises most.
struct TopTokens {
  std::vector<int> ids;
  int ahead = 0;  ///< How many tokens it raises more than the answer.
};

/// A unit that fires `negative` adds the opposite of its value.
TopTokens top_tokens(const Weights& weights, int layer, int unit, bool negative, int answer,
                     int top);

struct ContributingUnit : Unit {
  /// What it adds directly to the answer's logit, counted from the mean logit.
  double contribution = 0;
  double activation = 0;
};

struct UnitsRequest {
  std::string prompt;
  int top = 1;
  /// A token. By default, the likeliest.
  std::optional<int> answer = {};
};

struct Attribution {
  std::vector<Token> tokens;
  Candidate answer;
  /// Largest first.
  std::vector<ContributingUnit> strongest;
  /// Every unit's, at layer × units + unit.
  std::vector<float> contributions;
  /// Of all the units.
  double total = 0;
  double logit = 0;
};

Started<Attribution> start_attribution(Model& model, const UnitsRequest& request);

struct PromotedRequest {
  std::vector<ContributingUnit> units;
  int answer = 0;
  int top = 1;
};

struct Promoted {
  /// Those whose logits the unit raises most, given the sign that it fires with.
  std::vector<Token> tokens;
  /// The answer's place in that order, from 1.
  int rank = 0;
};

Started<std::vector<Promoted>> start_promoted(Model& model, const PromotedRequest& request);

struct AblationRequest {
  std::vector<std::string> prompts;
  std::vector<Unit> units;
  /// How many of the first units are silenced in each trial.
  std::vector<int> counts;
  /// The first prompt's. By default each prompt's is its likeliest token.
  std::optional<int> answer = {};
};

struct Ablated {
  /// Of the prompt's own answer.
  double probability = 0;
  Candidate likeliest;
};

/// Gives [prompt][count].
Started<std::vector<std::vector<Ablated>>> start_ablation(Model& model,
                                                          const AblationRequest& request);

}  // namespace mm::model
