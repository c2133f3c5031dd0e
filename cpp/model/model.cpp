#include "model/model.hpp"

#include <algorithm>
#include <new>
#include <optional>
#include <stdexcept>

#include "model/calibration.hpp"

namespace mm::model {
namespace {

/// No tokenizer averages so many.
constexpr double kMostCharactersPerToken = 100;

struct Loaded {
  std::optional<Weights> weights;
  std::optional<Model> model;
};

Loaded& loaded() {
  static Loaded instance;
  return instance;
}

std::optional<Weights>& loading_weights() {
  if (loaded().model) throw std::logic_error("The model is already loaded.");
  return loaded().weights;
}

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

std::vector<PlannedTensor> begin_model(const ModelConfig& config) {
  try {
    loading_weights().emplace(config);
  } catch (const std::bad_alloc&) {
    throw std::runtime_error(
        "There is not enough memory to hold the model. Close other tabs or programs, and try "
        "again.");
  }
  return plan_tensors(config);
}

int put_rows(const std::string& tensor, int first_row, const Bytes& bytes) {
  return loading_weights().value().find(tensor).put(first_row, bytes);
}

Calibration calibrate_model(const Tokenizer& tokenizer) {
  Model model = {loading_weights().value(), tokenizer};
  model.weights.check_whole();
  return calibrate(model);
}

ModelConfig finish_model(const Tokenizer& tokenizer, const Tokens& end_tokens) {
  const Weights& weights = loading_weights().value();
  weights.check_whole();
  loaded().model.emplace(Model{weights, tokenizer, end_tokens});
  return weights.config;
}

Model& resident_model() {
  if (!loaded().model) throw std::logic_error("The model is still loading.");
  return *loaded().model;
}

std::string weights_id() { return resident_model().weights.id(); }

Origin edited_matrix(int layer) {
  return resident_model().weights.layers.at(layer).down.matrix.plan().origin;
}

}  // namespace mm::model
