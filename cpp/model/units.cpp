#include "model/units.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checks.hpp"
#include "model/ranking_kernel.hpp"
#include "model/row_kernel.hpp"

namespace mm::model {
namespace {

Rows one_row(int width) {
  Rows rows(width);
  rows.resize(1);
  return rows;
}

}  // namespace

Contributions contributions(const Weights& weights, const std::vector<std::vector<float>>& units,
                            const std::vector<float>& stream, int answer, int top) {
  const ModelConfig& config = weights.config;
  check_whole("answer", answer, 0, config.vocabulary - 1);
  check_whole("top", top, 1, config.layers * config.units);
  check_count("The number of layers", units.size(), config.layers);
  check_count("The stream's width", stream.size(), config.width);

  Rows logits = one_row(config.vocabulary);
  std::fill_n(logits[0], config.vocabulary, -1.0F / static_cast<float>(config.vocabulary));
  Rows direction = one_row(config.width);
  weights.unembedding().read_row(answer, direction[0]);
  weights.unembedding().apply_transposed(logits, direction);
  multiply_each(weights.final_norm.gains(), direction.stride(), direction[0]);
  const double square = std::inner_product(stream.begin(), stream.end(), stream.begin(), 0.0);
  const double scale = 1 / std::sqrt((square / config.width) + config.norm_epsilon);

  Contributions found;
  found.logit = scale * std::inner_product(stream.begin(), stream.end(), direction[0], 0.0);
  for (int layer = 0; layer < config.layers; ++layer) {
    check_count("The number of units", units[layer].size(), config.units);
    Rows effects = one_row(config.units);
    weights.layers[layer].down.apply_transposed(direction, effects);
    for (int unit = 0; const float activation : units[layer]) {
      found.total += found.each.emplace_back(scale * activation * effects[0][unit++]);
    }
  }
  if (!std::isfinite(found.total)) overflowed();
  found.strongest = highest(found.each.data(), static_cast<int>(found.each.size()), top);
  return found;
}

TopTokens top_tokens(const Weights& weights, int layer, int unit, bool negative, int answer,
                     int top) {
  const ModelConfig& config = weights.config;
  check_whole("answer", answer, 0, config.vocabulary - 1);
  check_whole("layer", layer, 0, config.layers - 1);
  check_whole("unit", unit, 0, config.units - 1);
  check_whole("top", top, 1, config.vocabulary);
  Rows firing = one_row(config.units);
  firing[0][unit] = negative ? -1 : 1;
  const auto product = [](const Tensor& matrix, const Rows& input, int width) {
    WholeRows whole(input.width());
    round_rows(input, whole);
    Rows output(width);
    matrix.apply(whole, output);
    return output;
  };
  Rows value = product(weights.layers[layer].down, firing, config.width);
  multiply_each(weights.final_norm.gains(), value.stride(), value[0]);
  const Rows logits = product(weights.unembedding(), value, config.vocabulary);
  const auto ahead = std::count_if(logits[0], logits[0] + config.vocabulary,
                                   [&](float logit) { return logit > logits[0][answer]; });
  return {highest(logits[0], config.vocabulary, top), static_cast<int>(ahead)};
}

}  // namespace mm::model
