#include "model/config.hpp"

#include "checks.hpp"
#include "products/rows.hpp"

namespace mm::model {

void check_config(const ModelConfig& config) {
  check_whole("num_hidden_layers", config.layers, 1, 256);
  check_whole("hidden_size", config.width, 1, 16384);
  check_whole("num_attention_heads", config.heads, 1, 128);
  check_whole("num_key_value_heads", config.key_heads, 1, config.heads);
  if (config.heads % config.key_heads != 0) {
    refuse("num_key_value_heads", "a divisor of num_attention_heads", config.key_heads);
  }
  check_whole("head_dim", config.head_dim, 1, 256);
  if (config.head_dim % kPanel != 0) refuse("head_dim", "a multiple of 8", config.head_dim);
  check_whole("intermediate_size", config.units, 1, 32768);
  check_whole("vocab_size", config.vocabulary, 1, 1 << 20);
  check_whole("max_position_embeddings", config.context, 1, 1 << 24);
  check_above("rms_norm_eps", config.norm_epsilon, 0, 1);
  check_above("rope_theta", config.rotary_base, 1, 1e12);
  const RotaryScaling& scaling = config.rotary_scaling;
  check_range("The rotary factor", scaling.factor, 1, 1e6);
  check_above("high_freq_factor", scaling.high, scaling.low, 1e6);
  for (const int column : config.fine_columns)
    check_whole("A fine column", column, 0, config.width - 1);
}

}  // namespace mm::model
