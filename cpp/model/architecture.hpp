// The families of model that run here, each as a description over the same parts.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace mm::model {

enum class NormKind : uint8_t {
  kRms,
  kLayer,  ///< Subtracts the mean first, and adds a bias last.
};

enum class Nonlinearity : uint8_t {
  kSilu,
  kGelu,  ///< In its tanh form.
};

/// Which of a layer's matrices have a bias.
enum class Biases : uint8_t { kNone, kQueryKeyValue, kAll };

/// Parts are named as in a checkpoint, without ".weight". One that the family lacks is null.
struct Architecture {
  const char* name;  ///< Its `model_type` in config.json.
  NormKind norm = NormKind::kRms;
  Nonlinearity nonlinearity = Nonlinearity::kSilu;
  Biases biases = Biases::kNone;
  bool transposed = false;  ///< Whether a checkpoint has a row for each input of a layer's matrix.

  const char* embedding = "model.embed_tokens";
  const char* positions = nullptr;  ///< Without a learned table, positions are rotary.
  const char* layers = "model.layers";
  const char* final_norm = "model.norm";

  // Within a layer.
  const char* attention_norm = "input_layernorm";
  const char* fused = nullptr;  ///< One matrix that stands in for the next three.
  const char* query = "self_attn.q_proj";
  const char* key = "self_attn.k_proj";
  const char* value = "self_attn.v_proj";
  const char* query_norm = nullptr;  ///< Of each head, as is the next.
  const char* key_norm = nullptr;
  const char* output = "self_attn.o_proj";
  const char* mlp_norm = "post_attention_layernorm";
  const char* gate = "mlp.gate_proj";  ///< Its outputs go through the nonlinearity.
  const char* up = "mlp.up_proj";      ///< Its outputs multiply those.
  const char* down = "mlp.down_proj";
};

/// Llama is first.
std::span<const Architecture> all_architectures();
const Architecture& find_architecture(const std::string& name);

}  // namespace mm::model
