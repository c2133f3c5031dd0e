#include "model/weights.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace mm::model {
namespace {

/// Works out, from a model's architecture, the tensor that belongs in each of its parts.
class Planner {
 public:
  Planner(const ModelConfig& config, ModelParts& parts)
      : config_(config), family_(*config.architecture) {
    check_config(config);
    table(parts.embedding, family_.embedding, config.vocabulary, config.tied);
    table(parts.positions, family_.positions, config.context, false);
    parts.layers.resize(config.layers);
    for (int i = 0; LayerWeights& one : parts.layers) {
      prefix_ = family_.layers + ("." + std::to_string(i++) + ".");
      layer(one);
    }
    prefix_.clear();
    norm(parts.final_norm, family_.final_norm, config.width);
    if (!config.tied) table(parts.head, "lm_head", config.vocabulary, true);
    check_size();
  }

  std::vector<PlannedTensor> plan;
  std::vector<Tensor*> places;

 private:
  void layer(LayerWeights& parts) {
    const int width = config_.width;
    const int queries = config_.heads * config_.head_dim;
    const int keys = config_.key_heads * config_.head_dim;
    const bool biased = family_.biases == Biases::kAll;
    const auto project = [&](Linear& part, const char* name, int rows, int third) {
      const bool fused = family_.fused != nullptr;
      linear(part, fused ? family_.fused : name, rows, width, family_.biases != Biases::kNone,
             fused ? third : -1);
    };
    norm(parts.attention_norm, family_.attention_norm, width);
    project(parts.query, family_.query, queries, 0);
    project(parts.key, family_.key, keys, 1);
    project(parts.value, family_.value, keys, 2);
    norm(parts.query_norm, family_.query_norm, config_.head_dim);
    norm(parts.key_norm, family_.key_norm, config_.head_dim);
    linear(parts.output, family_.output, width, queries, biased);
    norm(parts.mlp_norm, family_.mlp_norm, width);
    linear(parts.gate, family_.gate, config_.units, width, biased);
    linear(parts.up, family_.up, config_.units, width, biased);
    linear(parts.down, family_.down, width, config_.units, biased);
  }

  void table(Tensor& place, const char* name, int rows, bool unembeds) {
    if (name == nullptr) return;
    add(place, plan_tensor(name + std::string(".weight"), rows, config_.width, false,
                           unembeds ? config_.fine_columns : std::vector<int>()));
  }

  void norm(Norm& part, const char* name, int width) {
    if (name == nullptr) return;
    part.kind = family_.norm;
    part.epsilon = static_cast<float>(config_.norm_epsilon);
    add(part.gains, plan_vector(prefix_ + name + ".weight", width));
    if (part.kind == NormKind::kLayer) add(part.bias, plan_vector(prefix_ + name + ".bias", width));
  }

  /// `third` says which part of a fused matrix it is.
  void linear(Linear& part, const char* name, int rows, int columns, bool biased, int third = -1) {
    if (name == nullptr) return;
    const std::string stem = prefix_ + name;
    const std::vector<std::string>& fine = config_.fine_tensors;
    PlannedTensor matrix = plan_tensor(stem + ".weight", rows, columns,
                                       std::find(fine.begin(), fine.end(), stem) != fine.end());
    matrix.origin.transposed = family_.transposed;
    add(part.matrix, std::move(matrix), third);
    if (biased) add(part.bias, plan_vector(stem + ".bias", rows), third);
  }

  void add(Tensor& place, PlannedTensor tensor, int third = -1) {
    if (third >= 0) {
      tensor.name += "." + std::to_string(third);
      tensor.origin.part = third;
      tensor.origin.parts = 3;
    }
    plan.push_back(std::move(tensor));
    places.push_back(&place);
  }

  void check_size() const {
    double bytes = 0;
    for (const PlannedTensor& tensor : plan) bytes += 1.0 * tensor.rows * tensor.row_bytes;
    // WebAssembly's heap ends at 2 GiB, and the context needs some of it.
    if (bytes <= 1.8e9) return;
    throw std::invalid_argument("This model is too large: its 8-bit weights take " +
                                std::to_string(static_cast<int64_t>(bytes / 1e6)) +
                                " MB, and the limit is 1800 MB");
  }

  const ModelConfig& config_;
  const Architecture& family_;
  std::string prefix_;
};

}  // namespace

std::vector<PlannedTensor> plan_tensors(const ModelConfig& config) {
  ModelParts unused;
  return Planner(config, unused).plan;
}

Weights::Weights(ModelConfig sizes) : config(std::move(sizes)) {
  Planner planner(config, *this);
  tensors_ = std::move(planner.places);
  for (int i = 0; Tensor* tensor : tensors_) *tensor = Tensor(std::move(planner.plan[i++]));
}

std::string Weights::id() const {
  uint64_t hash = 0;
  for (const Tensor* tensor : tensors_) hash = tensor->mixed_into(hash);
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(hash >> shift) & 15];
  return digits;
}

Tensor& Weights::find(const std::string& name) {
  for (Tensor* tensor : tensors_) {
    if (tensor->plan().name == name) return *tensor;
  }
  throw std::invalid_argument("The model has no tensor named " + name);
}

void Weights::check_whole() const {
  for (const Tensor* tensor : tensors_) tensor->check_whole();
}

}  // namespace mm::model
