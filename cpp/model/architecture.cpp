#include "model/architecture.hpp"

#include <array>
#include <stdexcept>

namespace mm::model {
namespace {

constexpr auto kArchitectures = std::to_array<Architecture>({
    {.name = "llama"},
    {.name = "qwen2", .biases = Biases::kQueryKeyValue},
    {.name = "qwen3", .query_norm = "self_attn.q_norm", .key_norm = "self_attn.k_norm"},
    {.name = "gpt2",
     .norm = NormKind::kLayer,
     .nonlinearity = Nonlinearity::kGelu,
     .biases = Biases::kAll,
     .transposed = true,
     .embedding = "transformer.wte",
     .positions = "transformer.wpe",
     .layers = "transformer.h",
     .final_norm = "transformer.ln_f",
     .attention_norm = "ln_1",
     .fused = "attn.c_attn",
     .output = "attn.c_proj",
     .mlp_norm = "ln_2",
     .gate = "mlp.c_fc",
     .up = nullptr,
     .down = "mlp.c_proj"},
});

}  // namespace

std::span<const Architecture> all_architectures() { return kArchitectures; }

const Architecture& find_architecture(const std::string& name) {
  for (const Architecture& architecture : kArchitectures) {
    if (name == architecture.name) return architecture;
  }
  throw std::invalid_argument("There is no architecture \"" + name + "\"");
}

}  // namespace mm::model
