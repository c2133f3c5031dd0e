// What can be asked of the model about one prompt, and what it answers.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "model/config.hpp"

namespace mm::model {

/// What a layer computes at each token, in the order that it does so.
enum class Hook : uint8_t {
  kQueries,    ///< Of each head in turn, once rotated.
  kKeys,       ///< Of each key head in turn, once rotated.
  kValues,     ///< Of each key head in turn.
  kWeights,    ///< Of each head in turn, on the tokens so far. It cannot be replaced.
  kSharpness,  ///< Of each head in turn: see `Attention::sharpness`. It cannot be replaced.
  kHeads,      ///< Each head's mix of values, in turn.
  kAttention,  ///< What attention adds to the residual.
  kGates,      ///< Each unit's dot product with its first key, before the gate.
  kUps,        ///< And with its second key, or 1 if it has none.
  kUnits,      ///< The MLP's activations.
  kMlp,        ///< What the MLP adds to the residual.
  kResidual,   ///< After the layer.
  kLogits,     ///< The next token's scores, were this the last layer. It cannot be replaced.
};

struct Activation {
  const char* name;
  Hook hook;
};

std::span<const Activation> all_activations();
const Activation& find_activation(const std::string& name);
inline const Activation& activation_of(Hook hook) {
  return all_activations()[static_cast<int>(hook)];
}

/// One activation, at one layer and token.
struct Site {
  const Activation* activation = nullptr;
  int layer = 0;
  int token = 0;  ///< Its position in the prompt.
};

/// Overwrites an activation, or a run of its numbers such as one head or one unit.
struct Replacement : Site {
  std::vector<float> values;
  int start = 0;     ///< The first number that is replaced.
  bool add = false;  ///< Adds to the numbers instead.
};

struct Head {
  int layer = 0;
  int head = 0;
};

/// Hides all but the latest tokens from some heads. They keep the first, where heads rest.
struct Blinding {
  std::vector<Head> heads = {};
  int window = 1;  ///< How many they still see, their own included.
  int from = 0;    ///< The first token at which they are blind.
};

/// A prompt, with all that is to be done while it is read.
struct Inquiry {
  std::vector<int> tokens;
  int top = 1;  ///< How many of the likeliest next tokens to give.
  std::vector<Replacement> replace = {};
  std::vector<Site> record = {};  ///< After any replacement at the same site.
  bool shares = false;            ///< Whether to give how much each part writes.
  std::vector<int> watch = {};    ///< Tokens whose probability of coming next is given.
  int scored = 0;                 ///< How many of its last tokens `likelihood` covers.
  /// What is added to the embedding of each of its first tokens. A list may be empty.
  std::vector<std::vector<float>> noise = {};
  Blinding blinding = {};
};

inline bool predicts(const Inquiry& inquiry) { return inquiry.top > 0 || !inquiry.watch.empty(); }

/// The first position whose next token is scored.
inline int first_scored(const Inquiry& inquiry) {
  return static_cast<int>(inquiry.tokens.size()) - 1 - inquiry.scored;
}

/// What the model makes of a prompt.
struct Reply {
  std::vector<int> ids;  ///< Of the next token, likeliest first.
  std::vector<double> probabilities;
  std::vector<double> watched;
  double likelihood = 1;  ///< Of the scored tokens, given those before them.
  double surprise = 0;    ///< The same as −log₂, for texts so long that it would round to 0.
  int guessed = 0;        ///< How many of them were the likeliest.
  std::vector<std::vector<float>> recorded;
  /// At token × layers + layer: |what is added| / (|what is added| + |the residual it is added
  /// to|).
  std::vector<float> attention_shares;
  std::vector<float> mlp_shares;
};

/// Refuses an inquiry that does not fit the model.
void check_inquiry(const ModelConfig& config, const Inquiry& inquiry);

/// Refuses numbers that would overflow a float when squared and summed.
void check_values(const std::vector<float>& values);

[[noreturn]] void overflowed();

// Memories added to an MLP. The weights never change, so a write is exact and free to undo.

/// At every token, adds `value` × (`key` · the units' activations) to one MLP's output. That is
/// what adding value × keyᵀ to its second matrix would do. It may hold several pairs, end to end.
struct Write {
  int layer = 0;
  std::vector<float> key;    ///< A number for each unit.
  std::vector<float> value;  ///< As wide as the residual.
};

/// Refuses writes that do not fit the model. Gives one for each pair, padded to whole panels.
std::vector<Write> checked_writes(const ModelConfig& config, const std::vector<Write>& writes);

/// Tells one set of writes from another. It is 0 for none.
uint64_t fingerprint(const std::vector<Write>& writes);

}  // namespace mm::model
