#include "model/model.hpp"

#include <algorithm>
#include <stdexcept>

namespace mm::model {
namespace {

/// No tokenizer averages so many.
constexpr double kMostCharactersPerToken = 100;

}  // namespace

void Model::check_length(const std::string& text) const {
  const auto characters =
      std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
  if (characters <= weights.config.context * kMostCharactersPerToken) return;
  throw std::invalid_argument("The prompt is too long: it has " + std::to_string(characters) +
                              " characters, and the model's limit is " +
                              std::to_string(weights.config.context) + " tokens");
}

Tokens Model::encode(const std::string& prompt) const {
  if (prompt.empty()) throw std::invalid_argument("The prompt is empty");
  check_length(prompt);
  const Tokens ids = tokenizer.encode(prompt);
  if (!ids.empty()) return ids;
  throw std::invalid_argument(
      "The prompt is empty to this model, which has no token for its characters");
}

void Model::out_of_memory() {
  cache.clear();
  throw std::runtime_error("There is not enough memory for this prompt. Try a shorter one.");
}

std::vector<Token> spelt(const Tokens& ids) {
  std::vector<Token> tokens;
  for (const int id : ids) tokens.push_back({id});
  return tokens;
}

std::vector<Candidate> candidates_of(const Reply& reply) {
  std::vector<Candidate> candidates;
  for (const int id : reply.ids) candidates.push_back({id, reply.probabilities[candidates.size()]});
  return candidates;
}

}  // namespace mm::model
