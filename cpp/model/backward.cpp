#include "model/backward.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "model/forward.hpp"
#include "model/row_kernel.hpp"

namespace mm::model {
namespace {

constexpr std::array kTaped = {Hook::kQueries, Hook::kKeys, Hook::kValues,  Hook::kAttention,
                               Hook::kGates,   Hook::kUps,  Hook::kResidual};

/// A token that reads a smaller share of a value is ignored. To work through such a token, the
/// value would have to be so long that it wrecked other prompts.
constexpr float kLeak = 0.3F;

/// Aiming just past the lead saves a last, tiny step.
constexpr double kOvershoot = 0.2;

/// The answer's last token is predicted, but never read.
int tokens_read(const Example& example) {
  return static_cast<int>(example.tokens.size() + example.answer.size()) - 1;
}

}  // namespace

Inquiry taped_inquiry(const ModelConfig& config, const Example& example, int layer) {
  Inquiry inquiry = {.tokens = example.tokens, .top = 0};
  inquiry.tokens.insert(inquiry.tokens.end(), example.answer.begin(), example.answer.end() - 1);
  for (int above = layer; above < config.layers; ++above) {
    for (int token = 0; token < tokens_read(example); ++token) {
      for (const Hook hook : kTaped) inquiry.record.push_back({&activation_of(hook), above, token});
    }
  }
  return inquiry;
}

Backward::Backward(const Weights& weights, const std::vector<Write>& writes,
                   std::vector<Example> examples, int layer, std::vector<Reply> tapes)
    : weights_(weights),
      config_(weights.config),
      writes_(writes),
      examples_(std::move(examples)),
      tapes_(std::move(tapes)),
      lowest_(layer),
      layer_(config_.layers),
      rotary_(config_),
      logit_gradients_(config_.vocabulary),
      gradients_(config_.width) {
  for (int i = 0; const Example& example : examples_) {
    for (int token = example.token; token < tokens_read(example); ++token) {
      places_.push_back({i, token});
    }
    for (std::vector<float>& numbers : tapes_[i++].recorded) numbers.resize(padded(numbers.size()));
    for (size_t left = example.answer.size(); left > 0; --left)
      answer_rows_.push_back(static_cast<int>(places_.size() - left));
  }
  gradients_.resize(static_cast<int>(places_.size()));
  std::vector<int> positions;
  for (const Place place : places_) positions.push_back(place.token);
  rotary_.place(positions);
  score_answers();
}

void Backward::score_answers() {
  Rows residuals(config_.width, static_cast<int>(answer_rows_.size()));
  for (int i = 0; const int row : answer_rows_)
    std::copy_n(taped(Hook::kResidual, config_.layers - 1, places_[row]), config_.width,
                residuals[i++]);
  unembed_residuals(weights_, residuals, logit_gradients_);
  for (int row = 0; const Example& example : examples_) {
    Outcome& outcome = outcomes_.emplace_back();
    for (const int id : example.answer) {
      const std::span<float> error = logit_gradients_.span(row++);
      const float own =
          std::exchange(error[id], *std::min_element(error.begin(), error.end()) - 100);
      const double lead = own - *std::max_element(error.begin(), error.end());
      const double rivals =
          exponentiate(error.data(), config_.vocabulary, logit_gradients_.stride());
      if (!std::isfinite(lead + rivals)) overflowed();
      const double goal = example.leads.empty()
                              ? example.lead + (example.headroom * std::max(0.0, -lead))
                              : example.leads[outcome.leads.size()];
      const double wanted = std::max(0.0, goal + kOvershoot - lead);
      outcome.probability /= 1 + (rivals * std::exp(-lead));
      outcome.met = outcome.met && lead >= goal;
      outcome.leads.push_back(goal);
      outcome.wanted.push_back(wanted);
      for (float& share : error) share *= static_cast<float>(wanted / rivals);
      error[id] = static_cast<float>(-wanted);
    }
  }
}

const float* Backward::taped(Hook hook, int layer, Place place) const {
  const size_t site = ((layer - lowest_) * tokens_read(examples_[place.example])) + place.token;
  const auto which = std::find(kTaped.begin(), kTaped.end(), hook) - kTaped.begin();
  return tapes_[place.example].recorded[(site * kTaped.size()) + which].data();
}

Rows Backward::zeros(int width) const { return Rows(width, gradients_.count()); }

double Backward::residual_norm(int example) const {
  const float* residual = taped(Hook::kResidual, lowest_, {example, examples_[example].token});
  return std::sqrt(dot(residual, residual, gradients_.stride()));
}

void Backward::add_gradient(int example, const std::vector<float>& key,
                            std::vector<float>& sum) const {
  const auto count = static_cast<int>(key.size());
  std::vector<float> units(count);
  for (int row = 0; row < gradients_.count(); ++row) {
    const Place place = places_[row];
    if (place.example != example) continue;
    activate(config_.architecture->nonlinearity, taped(Hook::kGates, lowest_, place),
             taped(Hook::kUps, lowest_, place), count, units.data());
    const float weight = key.empty() ? static_cast<float>(place.token == examples_[example].token)
                                     : dot(key.data(), units.data(), count);
    if (weight > kLeak) add_scaled(weight, gradients_[row], gradients_.stride(), sum.data());
  }
}

void Backward::step() {
  if (layer_ == config_.layers) {
    unembedding_backward();
  } else {
    mlp_backward(weights_.layers[layer_]);
    attention_backward(weights_.layers[layer_]);
  }
  --layer_;
}

void Backward::unembedding_backward() {
  Rows normed(config_.width, logit_gradients_.count());
  weights_.unembedding().apply_transposed(logit_gradients_, normed);
  for (int i = 0; const int row : answer_rows_) {
    const float* residual = taped(Hook::kResidual, config_.layers - 1, places_[row]);
    weights_.final_norm.backward(residual, normed[i++], gradients_[row]);
  }
}

void Backward::mlp_backward(const LayerWeights& weights) {
  Rows ups = zeros(config_.units);
  Rows gates = zeros(config_.units);
  weights.down.backward(gradients_, ups);
  for (int row = 0; const Place place : places_) {
    for (const Write& write : writes_) {
      if (write.layer != layer_) continue;
      const float weight = dot(write.value.data(), gradients_[row], gradients_.stride());
      add_scaled(weight, write.key.data(), ups.stride(), ups[row]);
    }
    activate_backward(config_.architecture->nonlinearity, taped(Hook::kGates, layer_, place),
                      taped(Hook::kUps, layer_, place), ups.stride(), gates[row], ups[row]);
    ++row;
  }
  Rows normed = zeros(config_.width);
  weights.gate.backward(gates, normed);
  weights.up.backward(ups, normed);
  std::vector<float> residual(gradients_.stride());
  for (int row = 0; row < gradients_.count(); ++row) {
    std::copy_n(taped(Hook::kResidual, layer_ - 1, places_[row]), residual.size(), residual.data());
    add_scaled(1, taped(Hook::kAttention, layer_, places_[row]), gradients_.stride(),
               residual.data());
    weights.mlp_norm.backward(residual.data(), normed[row], gradients_[row]);
  }
}

void Backward::attention_backward(const LayerWeights& weights) {
  const int dim = config_.head_dim;
  Rows heads = zeros(config_.heads * dim);
  Rows queries = zeros(heads.width());
  Rows keys = zeros(config_.key_heads * dim);
  Rows values = zeros(keys.width());
  weights.output.backward(gradients_, heads);
  for (int row = 0; row < gradients_.count(); ++row)
    heads_backward(row, heads[row], queries, keys, values);

  rotary_.backward(queries);
  rotary_.backward(keys);
  head_norm_backward(weights.query, weights.query_norm, queries);
  head_norm_backward(weights.key, weights.key_norm, keys);
  Rows normed = zeros(config_.width);
  weights.query.backward(queries, normed);
  weights.key.backward(keys, normed);
  weights.value.backward(values, normed);
  for (int row = 0; row < gradients_.count(); ++row) {
    const float* residual = taped(Hook::kResidual, layer_ - 1, places_[row]);
    weights.attention_norm.backward(residual, normed[row], gradients_[row]);
  }
}

void Backward::head_norm_backward(const Linear& projection, const Norm& norm,
                                  Rows& gradients) const {
  if (!norm.gains.present()) return;
  // The tape has the heads only after their norm, which has lost their lengths.
  Rows normed = zeros(config_.width);
  for (int row = 0; const Place place : places_) {
    weights_.layers[layer_].attention_norm.forward(taped(Hook::kResidual, layer_ - 1, place),
                                                   normed[row++]);
  }
  Rows heads = projection.matrix.times(normed);
  projection.add_bias(heads);
  Rows after = std::exchange(gradients, zeros(gradients.width()));
  for (int row = 0; row < heads.count(); ++row) {
    for (int start = 0; start < heads.width(); start += config_.head_dim)
      norm.backward(heads[row] + start, after[row] + start, gradients[row] + start);
  }
}

void Backward::heads_backward(int row, const float* heads, Rows& queries, Rows& keys,
                              Rows& values) const {
  const auto [example, token] = places_[row];
  const int dim = config_.head_dim;
  const float scale = 1 / std::sqrt(static_cast<float>(dim));
  std::vector<float> weights(padded(token + 1));
  std::vector<float> gains(weights.size());
  for (int head = 0; head < config_.heads; ++head) {
    const int own = head * dim;
    const int shared = head * config_.key_heads / config_.heads * dim;
    const float* query = taped(Hook::kQueries, layer_, places_[row]) + own;
    for (int i = 0; i <= token; ++i) {
      weights[i] = scale * dot(query, taped(Hook::kKeys, layer_, {example, i}) + shared, dim);
      gains[i] = dot(heads + own, taped(Hook::kValues, layer_, {example, i}) + shared, dim);
    }
    const float total = exponentiate(weights.data(), token + 1, padded(token + 1));
    const float mean_gain = dot(weights.data(), gains.data(), padded(token + 1)) / total;
    for (int i = 0; i <= token; ++i) {
      const float weight = weights[i] / total;
      const float score = scale * weight * (gains[i] - mean_gain);
      add_scaled(score, taped(Hook::kKeys, layer_, {example, i}) + shared, dim, queries[row] + own);
      // Earlier tokens do not depend on the value.
      if (i < examples_[example].token) continue;
      add_scaled(score, query, dim, keys[row - token + i] + shared);
      add_scaled(weight, heads + own, dim, values[row - token + i] + shared);
    }
  }
}

}  // namespace mm::model
