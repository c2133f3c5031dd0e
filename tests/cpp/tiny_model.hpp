// A tiny Llama's sizes, and ways to ask the engine about it.
#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/batch.hpp"
#include "model/edit/sentence.hpp"
#include "plain_model.hpp"

namespace mm::model {

/// No size but the head's is whole panels, and the heads together are wider than the stream.
// NOLINTNEXTLINE(bugprone-throwing-static-initialization)
inline const ModelConfig kTiny = {.layers = 3,
                                  .width = 36,
                                  .heads = 6,
                                  .key_heads = 2,
                                  .head_dim = 8,
                                  .units = 75,
                                  .vocabulary = 61,
                                  .context = 4200,
                                  .norm_epsilon = 1e-5,
                                  .rotary_base = 1e4,
                                  .tied = true,
                                  .fine_tensors = {"model.layers.1.mlp.down_proj"}};

/// The same sizes in each family, and in a Llama 3.
inline std::vector<ModelConfig> tiny_families() {
  std::vector<ModelConfig> all;
  for (const Architecture& architecture : all_architectures()) {
    ModelConfig& config = all.emplace_back(kTiny);
    config.architecture = &architecture;
    config.context = 140;
    if (architecture.fused != nullptr) config.key_heads = config.heads;
  }
  all.push_back(all[0]);
  all.back().rotary_base = 100;
  all.back().rotary_scaling = {.factor = 8, .context = 32, .low = 1, .high = 4};
  return all;
}

inline Tokenizer letters() {
  static constexpr std::string_view kLetters =
      " .abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ,:'(?-_";
  const auto encode = [](const std::string& text) {
    Tokens ids;
    for (const char c : text)
      ids.push_back(static_cast<int>(std::min<size_t>(kLetters.find(c), 60)));
    return ids;
  };
  return {encode, encode, [](const Tokens& ids) {
            std::string text;
            for (const int id : ids) text += kLetters[id];
            return text;
          }};
}

inline std::vector<int> some_tokens(int count, int seed = 1) {
  std::vector<int> tokens(count);
  for (int& token : tokens) token = (seed = ((seed * 75) + 74) % 65537) % kTiny.vocabulary;
  return tokens;
}

inline std::vector<Reply> ask_all(const Weights& weights, KvCache& cache,
                                  std::vector<Inquiry> inquiries,
                                  const std::vector<Write>& writes = {}) {
  Batch batch(weights, cache, std::move(inquiries), writes);
  while (!batch.done()) batch.step();
  return batch.take_replies();
}

inline Reply ask_afresh(const Weights& weights, const Inquiry& inquiry,
                        const std::vector<Write>& writes = {}) {
  KvCache cache;
  return ask_all(weights, cache, {inquiry}, writes)[0];
}

inline double length_of_doubles(const Doubles& x) {
  double square = 0;
  for (const double number : x) square += number * number;
  return std::sqrt(square);
}

inline double relative_error(const std::vector<float>& found, const Doubles& expected) {
  if (found.size() != expected.size()) return INFINITY;
  Doubles difference = expected;
  for (size_t i = 0; i < found.size(); ++i) difference[i] -= found[i];
  const double error = length_of_doubles(difference);
  return error == 0 ? 0 : error / length_of_doubles(expected);
}

/// Compares every activation of every layer and token, and gives the worst error.
inline double worst_error(const PlainModel& llama, Inquiry inquiry,
                          const std::vector<Write>& writes = {}) {
  for (const Activation& activation : all_activations()) {
    for (int layer = 0; layer < llama.weights.config.layers; ++layer) {
      for (int token = 0; std::cmp_less(token, inquiry.tokens.size()); ++token) {
        inquiry.record.push_back({&activation, layer, token});
      }
    }
  }
  const PlainModel::Run plain = llama.run(inquiry);
  const Reply reply = ask_afresh(llama.weights, inquiry, writes);
  double worst = 0;
  for (int i = 0; const Site& site : inquiry.record) {
    const Doubles& expected = plain.at({site.activation->hook, site.layer})[site.token];
    const double error = relative_error(reply.recorded[i++], expected);
    worst = std::isnan(error) ? INFINITY : std::max(worst, error);
  }
  return worst;
}

/// What 14-bit keys and values leave, once sharp heads have magnified it through three layers.
constexpr double kRoundingError = 5e-3;

}  // namespace mm::model
