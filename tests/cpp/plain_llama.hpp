// A random Llama, and its forward pass in plain doubles: no kernel, cache or rounding of inputs.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "model/inquiry.hpp"
#include "model/weights.hpp"

namespace mm::model {

using Doubles = std::vector<double>;

template <typename Number>
Bytes bytes_of(const std::vector<Number>& numbers) {
  Bytes bytes(numbers.size() * sizeof(Number));
  std::memcpy(bytes.data(), numbers.data(), bytes.size());
  return bytes;
}

class PlainLlama {
 public:
  /// Every activation, by step and layer, and then by token.
  using Run = std::map<std::pair<Hook, int>, std::vector<Doubles>>;

  /// With `on_grid`, 8 bits hold every weight exactly, so any difference is the engine's.
  explicit PlainLlama(const ModelConfig& config, bool on_grid = true)
      : weights(config), config_(config) {
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
    const auto uniform = [&] { return (static_cast<double>(random() % 65536) / 32768) - 1; };
    for (const PlannedTensor& tensor : plan_tensors(config)) {
      std::vector<float> numbers;
      for (int row = 0; row < tensor.rows; ++row) {
        const double step = (3 + uniform()) / 127 / std::sqrt(tensor.columns);
        for (int column = 0; column < tensor.columns; ++column) {
          const double level = column == row % tensor.columns ? 127 : 127 * uniform();
          const double weight = step * (on_grid ? std::round(level) : level);
          numbers.push_back(static_cast<float>(holds_gains(tensor) ? 1 + (uniform() / 2) : weight));
        }
      }
      weights.find(tensor.name).put(0, pack_rows(tensor, "float32", bytes_of(numbers)));
      tensors_[tensor.name].assign(numbers.begin(), numbers.end());
    }
  }

  [[nodiscard]] Run run(const Inquiry& inquiry) const {
    Run run;
    for (int token = 0; std::cmp_less(token, inquiry.tokens.size()); ++token) {
      const double* row = &tensor("model.embed_tokens")[inquiry.tokens[token] * config_.width];
      Doubles stream(row, row + config_.width);
      for (int layer = 0; layer < config_.layers; ++layer) {
        stream = run_layer(inquiry, layer, token, stream, run);
      }
    }
    return run;
  }

  /// Changes the plain weights, and leaves the engine's as they are.
  void change_weights(const Write& write) {
    Doubles& down =
        tensors_.at("model.layers." + std::to_string(write.layer) + ".mlp.down_proj.weight");
    for (size_t i = 0; i < down.size(); ++i) {
      down[i] += 1.0 * write.value[i / config_.units] * write.key[i % config_.units];
    }
  }

  [[nodiscard]] const Doubles& tensor(const std::string& name) const {
    return tensors_.at(name + ".weight");
  }

  Weights weights;

 private:
  [[nodiscard]] Doubles times(const std::string& name, const Doubles& x) const {
    const Doubles& matrix = tensor(name);
    Doubles y(matrix.size() / x.size());
    for (size_t i = 0; i < matrix.size(); ++i) y[i / x.size()] += matrix[i] * x[i % x.size()];
    return y;
  }

  [[nodiscard]] Doubles normed(const std::string& name, Doubles x) const {
    double mean_square = 0;
    for (const double number : x) mean_square += number * number / config_.width;
    for (int i = 0; const double gain : tensor(name)) {
      x[i++] *= gain / std::sqrt(mean_square + config_.norm_epsilon);
    }
    return x;
  }

  [[nodiscard]] Doubles rotated(const Doubles& x, int position) const {
    const int dim = config_.head_dim;
    Doubles y(x.size());
    for (int i = 0; std::cmp_less(i, x.size()); ++i) {
      const double angle = position / std::pow(config_.rotary_base, 2.0 * (i % (dim / 2)) / dim);
      const double partner = i % dim < dim / 2 ? -x[i + (dim / 2)] : x[i - (dim / 2)];
      y[i] = (x[i] * std::cos(angle)) + (partner * std::sin(angle));
    }
    return y;
  }

  /// Gives the heads' weights, and their mixes.
  [[nodiscard]] std::pair<Doubles, Doubles> attend(const Doubles& queries,
                                                   const std::vector<Doubles>& keys,
                                                   const std::vector<Doubles>& values) const {
    const int dim = config_.head_dim;
    Doubles all;
    Doubles mixes(queries.size());
    for (int head = 0; head < config_.heads; ++head) {
      const int shared = head / (config_.heads / config_.key_heads) * dim;
      Doubles gates;
      double total = 0;
      for (const Doubles& key : keys) {
        double score = 0;
        for (int d = 0; d < dim; ++d) score += queries[(head * dim) + d] * key[shared + d];
        total += gates.emplace_back(std::exp(score / std::sqrt(dim)));
      }
      for (int i = 0; const Doubles& value : values) {
        const double weight = all.emplace_back(gates[i++] / total);
        for (int d = 0; d < dim; ++d) mixes[(head * dim) + d] += weight * value[shared + d];
      }
    }
    return {all, mixes};
  }

  [[nodiscard]] Doubles sharpness(const Doubles& queries, const std::vector<Doubles>& keys) const {
    const int dim = config_.head_dim;
    Doubles all;
    for (int head = 0; head < config_.heads; ++head) {
      const int shared = head / (config_.heads / config_.key_heads) * dim;
      const double count = std::max(1.0, static_cast<double>(keys.size()) - 1);
      double query = 0;
      double spread = 0;
      for (int d = 0; d < dim; ++d) {
        query += std::pow(queries[(head * dim) + d], 2);
        double mean = 0;
        for (size_t i = 1; i < keys.size(); ++i) mean += keys[i][shared + d] / count;
        for (size_t i = 1; i < keys.size(); ++i) spread += std::pow(keys[i][shared + d] - mean, 2);
      }
      all.push_back(std::sqrt(query * spread / count / dim));
    }
    return all;
  }

  Doubles run_layer(const Inquiry& inquiry, int layer, int token, Doubles stream, Run& run) const {
    const auto note = [&](Hook hook, Doubles x) {
      for (const Replacement& change : inquiry.replace) {
        if (change.activation->hook != hook || change.layer != layer) continue;
        for (size_t i = 0; change.token == token && i < change.values.size(); ++i) {
          x[change.start + i] = change.values[i] + (change.add ? x[change.start + i] : 0);
        }
      }
      return run[{hook, layer}].emplace_back(x);
    };
    const auto add = [&](const Doubles& x) {
      for (size_t i = 0; i < x.size(); ++i) stream[i] += x[i];
    };
    const std::string name = "model.layers." + std::to_string(layer);

    Doubles x = normed(name + ".input_layernorm", stream);
    const Doubles queries =
        note(Hook::kQueries, rotated(times(name + ".self_attn.q_proj", x), token));
    note(Hook::kKeys, rotated(times(name + ".self_attn.k_proj", x), token));
    note(Hook::kValues, times(name + ".self_attn.v_proj", x));
    const auto [all, mixes] =
        attend(queries, run[{Hook::kKeys, layer}], run[{Hook::kValues, layer}]);
    // A long run would hold the square of its length.
    note(Hook::kWeights, token < 300 ? all : Doubles());
    note(Hook::kSharpness, token < 300 ? sharpness(queries, run[{Hook::kKeys, layer}]) : Doubles());
    add(note(Hook::kAttention, times(name + ".self_attn.o_proj", note(Hook::kHeads, mixes))));

    x = normed(name + ".post_attention_layernorm", stream);
    Doubles units = note(Hook::kUps, times(name + ".mlp.up_proj", x));
    for (int i = 0; const double gate : note(Hook::kGates, times(name + ".mlp.gate_proj", x))) {
      units[i++] *= gate / (1 + std::exp(-gate));
    }
    add(note(Hook::kMlp, times(name + ".mlp.down_proj", note(Hook::kUnits, units))));

    stream = note(Hook::kResidual, stream);
    note(Hook::kLogits,
         times(config_.tied ? "model.embed_tokens" : "lm_head", normed("model.norm", stream)));
    return stream;
  }

  ModelConfig config_;
  std::map<std::string, Doubles> tensors_;
};

}  // namespace mm::model
