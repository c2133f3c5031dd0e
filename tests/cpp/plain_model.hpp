// A random model, and its forward pass in plain doubles: no kernel, cache or rounding of inputs.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <map>
#include <numbers>
#include <random>
#include <span>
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

class PlainModel {
 public:
  /// Every activation, by step and layer, and then by token.
  using Run = std::map<std::pair<Hook, int>, std::vector<Doubles>>;

  /// With `on_grid`, 8 bits hold every weight exactly, so any difference is the engine's.
  explicit PlainModel(const ModelConfig& config, bool on_grid = true)
      : weights(config), config_(config), family_(*config.architecture) {
    std::mt19937 random(7);  // NOLINT(bugprone-random-generator-seed)
    const auto uniform = [&] { return (static_cast<double>(random() % 65536) / 32768) - 1; };
    for (const PlannedTensor& tensor : plan_tensors(config)) {
      std::vector<float> numbers;
      for (int row = 0; row < tensor.rows; ++row) {
        const double step = (3 + uniform()) / 127 / std::sqrt(tensor.columns);
        for (int column = 0; column < tensor.columns; ++column) {
          const double level = column == row % tensor.columns ? 127 : 127 * uniform();
          const double weight = step * (on_grid ? std::round(level) : level);
          numbers.push_back(static_cast<float>(tensor.floats ? 1 + (uniform() / 2) : weight));
        }
      }
      if (tensor.origin.name.ends_with(".bias")) {
        for (float& number : numbers) number -= 1;
      }
      weights.find(tensor.name).put(0, pack_rows(tensor, "float32", bytes_of(numbers)));
      // The parts of a fused matrix come in order.
      Doubles& whole = tensors_[tensor.origin.name];
      whole.insert(whole.end(), numbers.begin(), numbers.end());
    }
  }

  [[nodiscard]] Run run(const Inquiry& inquiry) const {
    Run run;
    for (int token = 0; std::cmp_less(token, inquiry.tokens.size()); ++token) {
      const double* row = &tensor(family_.embedding)[inquiry.tokens[token] * config_.width];
      Doubles stream(row, row + config_.width);
      for (int i = 0; family_.positions != nullptr && i < config_.width; ++i)
        stream[i] += tensor(family_.positions)[(token * config_.width) + i];
      for (int layer = 0; layer < config_.layers; ++layer) {
        stream = run_layer(inquiry, layer, token, stream, run);
      }
    }
    return run;
  }

  /// Changes the plain weights, and leaves the engine's as they are.
  void change_weights(const Write& write) {
    Doubles& down = tensors_.at(prefix_of(write.layer) + family_.down + ".weight");
    for (size_t i = 0; i < down.size(); ++i) {
      down[i] += 1.0 * write.value[i / config_.units] * write.key[i % config_.units];
    }
  }

  [[nodiscard]] const Doubles& tensor(const std::string& name) const {
    return tensors_.at(name + ".weight");
  }

  Weights weights;

 private:
  [[nodiscard]] std::string prefix_of(int layer) const {
    return family_.layers + ("." + std::to_string(layer) + ".");
  }

  [[nodiscard]] Doubles biased(const std::string& name, Doubles y) const {
    const auto bias = tensors_.find(name + ".bias");
    for (size_t i = 0; bias != tensors_.end() && i < y.size(); ++i) y[i] += bias->second[i];
    return y;
  }

  [[nodiscard]] Doubles times(const std::string& name, const Doubles& x) const {
    const Doubles& matrix = tensor(name);
    Doubles y(matrix.size() / x.size());
    for (size_t i = 0; i < matrix.size(); ++i) y[i / x.size()] += matrix[i] * x[i % x.size()];
    return biased(name, y);
  }

  /// Each run of as many numbers as the norm has gains is normed alone.
  [[nodiscard]] Doubles normed(const std::string& name, Doubles x) const {
    const Doubles& gains = tensor(name);
    const auto width = static_cast<double>(gains.size());
    for (size_t start = 0; start < x.size(); start += gains.size()) {
      const auto part = std::span(x).subspan(start, gains.size());
      double mean = 0;
      double mean_square = 0;
      for (const double number : part)
        mean += family_.norm == NormKind::kLayer ? number / width : 0;
      for (const double number : part) mean_square += std::pow(number - mean, 2) / width;
      for (int i = 0; double& number : part)
        number = (number - mean) * gains[i++] / std::sqrt(mean_square + config_.norm_epsilon);
    }
    return biased(name, x);
  }

  /// Queries, keys or values, for `which` of 0, 1 or 2.
  [[nodiscard]] Doubles projected(const std::string& layer, int which, const Doubles& x) const {
    if (family_.fused != nullptr) {
      const Doubles all = times(layer + family_.fused, x);
      const auto third = std::span(all).subspan(which * all.size() / 3, all.size() / 3);
      return {third.begin(), third.end()};
    }
    const Doubles y =
        times(layer + std::array{family_.query, family_.key, family_.value}[which], x);
    const char* norm = std::array<const char*, 3>{family_.query_norm, family_.key_norm}[which];
    return norm == nullptr ? y : normed(layer + norm, y);
  }

  [[nodiscard]] double frequency(int pair) const {
    const double plain = std::pow(config_.rotary_base, -2.0 * pair / config_.head_dim);
    const auto [factor, context, low, high] = config_.rotary_scaling;
    const double wavelength = 2 * std::numbers::pi / plain;
    if (wavelength < context / high) return plain;
    if (wavelength > context / low) return plain / factor;
    const double smooth = ((context / wavelength) - low) / (high - low);
    return ((1 - smooth) * plain / factor) + (smooth * plain);
  }

  [[nodiscard]] Doubles rotated(const Doubles& x, int position) const {
    if (family_.positions != nullptr) return x;
    const int dim = config_.head_dim;
    Doubles y(x.size());
    for (int i = 0; std::cmp_less(i, x.size()); ++i) {
      const double angle = position * frequency(i % (dim / 2));
      const double partner = i % dim < dim / 2 ? -x[i + (dim / 2)] : x[i - (dim / 2)];
      y[i] = (x[i] * std::cos(angle)) + (partner * std::sin(angle));
    }
    return y;
  }

  [[nodiscard]] double activated(double x) const {
    if (family_.nonlinearity == Nonlinearity::kSilu) return x / (1 + std::exp(-x));
    return x * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + (0.044715 * x * x * x)))) / 2;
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
    const std::string name = prefix_of(layer);

    Doubles x = normed(name + family_.attention_norm, stream);
    const Doubles queries = note(Hook::kQueries, rotated(projected(name, 0, x), token));
    note(Hook::kKeys, rotated(projected(name, 1, x), token));
    note(Hook::kValues, projected(name, 2, x));
    const auto [all, mixes] =
        attend(queries, run[{Hook::kKeys, layer}], run[{Hook::kValues, layer}]);
    // A long run would hold the square of its length.
    note(Hook::kWeights, token < 300 ? all : Doubles());
    note(Hook::kSharpness, token < 300 ? sharpness(queries, run[{Hook::kKeys, layer}]) : Doubles());
    add(note(Hook::kAttention, times(name + family_.output, note(Hook::kHeads, mixes))));

    x = normed(name + family_.mlp_norm, stream);
    Doubles units = note(Hook::kUps, family_.up == nullptr ? Doubles(config_.units, 1)
                                                           : times(name + family_.up, x));
    for (int i = 0; const double gate : note(Hook::kGates, times(name + family_.gate, x)))
      units[i++] *= activated(gate);
    add(note(Hook::kMlp, times(name + family_.down, note(Hook::kUnits, units))));

    stream = note(Hook::kResidual, stream);
    note(Hook::kLogits,
         times(config_.tied ? family_.embedding : "lm_head", normed(family_.final_norm, stream)));
    return stream;
  }

  ModelConfig config_;
  const Architecture& family_;
  std::map<std::string, Doubles> tensors_;
};

}  // namespace mm::model
