#include "model/resident.hpp"

#include <new>
#include <optional>
#include <stdexcept>

namespace mm::model {
namespace {

struct Resident {
  std::optional<Weights> weights;
  std::optional<Model> model;
};

Resident& resident() {
  static Resident held;
  return held;
}

std::optional<Weights>& loading_weights() {
  if (resident().model) throw std::logic_error("The model is already loaded.");
  return resident().weights;
}

}  // namespace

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

ModelConfig finish_model(const Tokenizer& tokenizer, const Tokens& end_tokens) {
  Weights& weights = loading_weights().value();
  weights.check_whole();
  resident().model.emplace(Model{weights, tokenizer, end_tokens});
  return weights.config;
}

Model& resident_model() {
  if (!resident().model) throw std::logic_error("The model is still loading.");
  return *resident().model;
}

std::string weights_id() {
  resident_model();
  return resident().weights->id();
}

}  // namespace mm::model
