#include "model/attention_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/product_kernel.hpp"
#include "model/row_kernel.hpp"

namespace mm::model {
namespace {

/// The cache holds 14-bit numbers, which leaves queries and weights as many bits in a product.
constexpr int kLargestStored = 8191;

/// Queries that share one pass over the pages.
constexpr size_t kQueriesAtOnce = 24;

/// Pages lie apart in memory, and a lone token's product would wait for each line of one in turn.
/// WebAssembly has no prefetch, but plain loads bring many lines at once.
void touch(const std::vector<int16_t>& numbers) {
  constexpr size_t kLine = 32;
  const volatile int16_t* const first = numbers.data();
  for (size_t i = 0, size = numbers.size(); i < size; i += kLine) static_cast<void>(first[i]);
}

}  // namespace

Attention::Attention(const ModelConfig& config)
    : config_(config),
      queries_(config.head_dim),
      scores_(0),
      weights_(kPageTokens),
      mixes_(config.head_dim),
      ones_(config.head_dim, 1) {}

void Attention::write(const TokenRun& tokens, const Rows& keys, const Rows& values, Pages& pages) {
  const int dim = config_.head_dim;
  std::vector<int16_t> quantised(dim);
  for (int i = 0; i < tokens.count; ++i) {
    const int slot = (tokens.position + i) % kPageTokens;
    const float* key = keys[tokens.row + i];
    const float* value = values[tokens.row + i];
    for (HeadPage& head : claim_page(config_, tokens.position + i, pages).heads) {
      head.key_scales[slot] = quantise_row(key, dim, kLargestStored, 1, quantised.data());
      for (int d = 0; d < dim; ++d) head.keys[panel_index(slot, d, dim)] = quantised[d];
      head.value_scales[slot] = quantise_row(value, dim, kLargestStored, 1, quantised.data());
      for (int d = 0; d < dim; ++d) head.values[panel_index(d, slot, kPageTokens)] = quantised[d];
      key += dim;
      value += dim;
    }
  }
}

void Attention::hide_scores(const HeadQuery& query, float* scores) const {
  if (blinding_ == nullptr || query.position < blinding_->from) return;
  for (const auto [layer, head] : blinding_->heads) {
    if (layer != layer_ || head != query.head) continue;
    std::fill_n(scores + 1, std::max(0, query.position - blinding_->window),
                std::numeric_limits<float>::lowest());
  }
}

void Attention::weigh(int key_head, const Pages& pages) {
  const int dim = config_.head_dim;
  const int count = static_cast<int>(head_queries_.size());
  const int length = padded(head_queries_.back().position + 1);
  queries_.resize(count);
  for (int i = 0; i < count; ++i) {
    const float* query = head_queries_[i].query;
    queries_.scales[i] = quantise_row(query, dim, INT16_MAX, kLargestStored, queries_.numbers[i]) /
                         std::sqrt(static_cast<float>(dim));
  }
  if (scores_.width() < length) scores_ = Rows(length + (2 * kPageTokens) + kPanel);
  scores_.resize(count);
  for (int first = 0; first < length; first += kPageTokens) {
    const HeadPage& page = pages[first / kPageTokens]->heads[key_head];
    const int tokens = std::min(kPageTokens, length - first);
    if (head_queries_.size() < kQueriesAtOnce) touch(page.keys);
    multiply(Panels<int16_t>{page.keys.data(), page.key_scales.data(), tokens, dim, dim}, queries_,
             {scores_[0] + first, scores_.stride()});
  }
  for (int i = 0; i < count; ++i) {
    hide_scores(head_queries_[i], scores_[i]);
    head_queries_[i].total = exponentiate(scores_[i], head_queries_[i].position + 1, length);
  }
}

void Attention::mix(int key_head, const Pages& pages) {
  const int dim = config_.head_dim;
  const int count = static_cast<int>(head_queries_.size());
  const int length = padded(head_queries_.back().position + 1);
  weights_.resize(count);
  mixes_.resize(count);
  for (int first = 0; first < length; first += kPageTokens) {
    const HeadPage& page = pages[first / kPageTokens]->heads[key_head];
    const int tokens = std::min(kPageTokens, length - first);
    if (head_queries_.size() < kQueriesAtOnce) touch(page.values);
    // Each page has its own scale, so one strong weight does not round a thousand faint ones to 0.
    for (int i = 0; i < count; ++i) {
      float* weights = scores_[i] + first;
      multiply_each(page.value_scales.data(), tokens, weights);
      weights_.scales[i] =
          quantise_row(weights, tokens, INT16_MAX, kLargestStored, weights_.numbers[i]) /
          head_queries_[i].total;
    }
    multiply(Panels<int16_t>{page.values.data(), ones_.data(), dim, tokens, kPageTokens}, weights_,
             {mixes_[0], dim, first > 0});
  }
  for (int i = 0; i < count; ++i) std::copy_n(mixes_[i], dim, head_queries_[i].output);
}

void Attention::read(const TokenRun& tokens, const Rows& queries, const Pages& pages, Rows& heads) {
  const int group = config_.heads / config_.key_heads;
  for (int key_head = 0; key_head < config_.key_heads; ++key_head) {
    for (int next = 0; next < tokens.count * group;) {
      head_queries_.clear();
      for (; next < tokens.count * group && head_queries_.size() < kQueriesAtOnce; ++next) {
        const int row = tokens.row + (next / group);
        const int head = (key_head * group) + (next % group);
        const int start = head * config_.head_dim;
        head_queries_.push_back(
            {queries[row] + start, heads[row] + start, tokens.position + (next / group), head});
      }
      weigh(key_head, pages);
      mix(key_head, pages);
    }
  }
}

std::vector<float> Attention::weights(int position, const float* queries, const Pages& pages) {
  std::vector<float> all;
  for (int head = 0; head < config_.heads; ++head, queries += config_.head_dim) {
    head_queries_ = {{queries, nullptr, position, head}};
    weigh(head * config_.key_heads / config_.heads, pages);
    for (int i = 0; i <= position; ++i) all.push_back(scores_[0][i] / head_queries_[0].total);
  }
  return all;
}

std::vector<float> Attention::sharpness(int position, const float* queries,
                                        const Pages& pages) const {
  const int dim = config_.head_dim;
  std::vector<float> all;
  for (int key_head = 0; key_head < config_.key_heads; ++key_head) {
    // Welford's running mean, since the keys' mean can be far longer than their spread.
    std::vector<double> means(dim);
    double squares = 0;
    for (int token = 1; token <= position; ++token) {
      const HeadPage& page = pages[token / kPageTokens]->heads[key_head];
      const int slot = token % kPageTokens;
      const double share = 1.0 / token;
      for (int d = 0; d < dim; ++d) {
        const double step =
            (1.0 * page.key_scales[slot] * page.keys[panel_index(slot, d, dim)]) - means[d];
        means[d] += share * step;
        squares += (1 - share) * step * step;
      }
    }
    const double spread = squares / std::max(1, position);
    for (int head = 0; head < config_.heads / config_.key_heads; ++head, queries += dim) {
      all.push_back(static_cast<float>(std::sqrt(dot(queries, queries, dim) * spread / dim)));
    }
  }
  return all;
}

}  // namespace mm::model
