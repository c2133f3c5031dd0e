#include "model/inquiry.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>

#include "checks.hpp"
#include "model/weights.hpp"
#include "products/rows.hpp"

namespace mm::model {
namespace {

/// In the order of `Hook`.
constexpr auto kActivations = std::to_array<Activation>({
    {"queries", Hook::kQueries},
    {"keys", Hook::kKeys},
    {"values", Hook::kValues},
    {"weights", Hook::kWeights},
    {"sharpness", Hook::kSharpness},
    {"heads", Hook::kHeads},
    {"attention", Hook::kAttention},
    {"gates", Hook::kGates},
    {"ups", Hook::kUps},
    {"units", Hook::kUnits},
    {"mlp", Hook::kMlp},
    {"stream", Hook::kResidual},
    {"logits", Hook::kLogits},
});

int replaceable_width(const ModelConfig& config, const Activation& activation) {
  switch (activation.hook) {
    case Hook::kQueries:
    case Hook::kHeads:
      return config.heads * config.head_dim;
    case Hook::kKeys:
    case Hook::kValues:
      return config.key_heads * config.head_dim;
    case Hook::kGates:
    case Hook::kUps:
    case Hook::kUnits:
      return config.units;
    case Hook::kAttention:
    case Hook::kMlp:
    case Hook::kResidual:
      return config.width;
    default:
      throw std::invalid_argument(std::string(activation.name) +
                                  " can be recorded, but not replaced");
  }
}

std::vector<float> padded_row(const std::vector<float>& rows, size_t row, int width) {
  std::vector<float> numbers(padded(width));
  std::copy_n(&rows[row * width], width, numbers.begin());
  return numbers;
}

}  // namespace

std::span<const Activation> all_activations() { return kActivations; }

const Activation& find_activation(const std::string& name) {
  std::string names;
  for (const Activation& activation : kActivations) {
    if (name == activation.name) return activation;
    names += (names.empty() ? "" : ", ") + std::string(activation.name);
  }
  throw std::invalid_argument("activation must be one of " + names + ", not \"" + name + "\"");
}

void check_inquiry(const ModelConfig& config, const Inquiry& inquiry) {
  const int length = static_cast<int>(inquiry.tokens.size());
  if (length == 0) throw std::invalid_argument("The prompt is empty");
  if (length > config.context) {
    throw std::invalid_argument("The prompt is too long: it has " + std::to_string(length) +
                                " tokens, and the model's limit is " +
                                std::to_string(config.context));
  }
  for (const int token : inquiry.tokens) check_whole("A token", token, 0, config.vocabulary - 1);
  for (const int token : inquiry.watch) check_whole("A token", token, 0, config.vocabulary - 1);
  check_whole("top", inquiry.top, 0, config.vocabulary);
  for (const auto [layer, head] : inquiry.blinding.heads) {
    check_whole("layer", layer, 0, config.layers - 1);
    check_whole("head", head, 0, config.heads - 1);
  }
  check_whole("window", inquiry.blinding.window, 1, config.context);
  const auto check_site = [&](const Site& site) {
    check_whole("layer", site.layer, 0, config.layers - 1);
    check_whole("token", site.token, 0, length - 1);
  };
  for (const Site& site : inquiry.record) check_site(site);
  for (const Replacement& replacement : inquiry.replace) {
    check_site(replacement);
    const int width = replaceable_width(config, *replacement.activation);
    const auto count = static_cast<double>(replacement.values.size());
    check_whole("The number of values", count, 1, width);
    check_whole("start", replacement.start, 0, width - count);
    check_values(replacement.values);
  }
}

void check_values(const std::vector<float>& values) {
  for (const float value : values) check_range("A value", value, -1e15, 1e15);
}

void overflowed() {
  throw std::runtime_error("The model's numbers overflowed, so it has no answer.");
}

std::vector<Write> checked_writes(const ModelConfig& config, const std::vector<Write>& writes) {
  std::vector<Write> pairs;
  for (const auto& [layer, key, value] : writes) {
    const size_t rank = key.size() / config.units;
    if (rank == 0 || key.size() != rank * config.units || value.size() != rank * config.width) {
      throw std::invalid_argument("This edit is for another model: its key has " +
                                  std::to_string(key.size()) + " numbers, and its value " +
                                  std::to_string(value.size()));
    }
    check_whole("An edit's layer", layer, 0, config.layers - 1);
    check_values(key);
    check_values(value);
    for (size_t row = 0; row < rank; ++row) {
      pairs.push_back(
          {layer, padded_row(key, row, config.units), padded_row(value, row, config.width)});
    }
  }
  return pairs;
}

uint64_t fingerprint(const std::vector<Write>& writes) {
  uint64_t hash = 0;
  for (const Write& write : writes) {
    hash = mixed(hash + write.layer, std::as_bytes(std::span(write.key)));
    hash = mixed(hash, std::as_bytes(std::span(write.value)));
  }
  return hash;
}

}  // namespace mm::model
