#include "model/attention_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "model/row_kernel.hpp"
#include "model/threads.hpp"
#include "products/product_kernel.hpp"

namespace mm::model {
namespace {

/// The cache holds 14-bit numbers, which leaves queries and weights as many bits in a product.
constexpr int kLargestStored = 8191;

/// Pages lie apart in memory, and a lone token's product would wait for each line of one in turn.
/// WebAssembly has no prefetch, but plain loads bring many lines at once.
void touch(const std::vector<int16_t>& numbers) {
  constexpr size_t kLine = 32;
  const volatile int16_t* const first = numbers.data();
  for (size_t i = 0, size = numbers.size(); i < size; i += kLine) static_cast<void>(first[i]);
}

void hide_scores(const HeadReader::Query& query, const Past& past, float* scores) {
  if (query.position < past.blinding->from) return;
  for (const auto [layer, head] : past.blinding->heads) {
    if (layer != past.layer || head != query.head) continue;
    std::fill_n(scores + 1, std::max(0, query.position - past.blinding->window),
                std::numeric_limits<float>::lowest());
  }
}

}  // namespace

HeadReader::HeadReader(int dim)
    : dim_(dim),
      queries_(dim, kMostQueries),
      scores_(0),
      weights_(kPageTokens, kMostQueries),
      mixes_(dim, kMostQueries),
      ones_(dim, 1) {}

void HeadReader::make_room(int length) {
  if (scores_.width() < padded(length))
    scores_ = Rows(length + (2 * kPageTokens) + kPanel, kMostQueries);
}

void HeadReader::weigh(std::span<const Query> queries, int key_head, const Past& past) {
  const int count = static_cast<int>(queries.size());
  const int length = padded(queries.back().position + 1);
  for (int i = 0; i < count; ++i) {
    queries_.scales[i] =
        quantise_row(queries[i].query, dim_, INT16_MAX, kLargestStored, queries_.numbers[i]) /
        std::sqrt(static_cast<float>(dim_));
  }
  for (int first = 0; first < length; first += kPageTokens) {
    const HeadPage& page = (*past.pages)[first / kPageTokens]->heads[key_head];
    const int tokens = std::min(kPageTokens, length - first);
    if (count < kMostQueries) touch(page.keys);
    multiply(Panels<int16_t>{page.keys.data(), page.key_scales.data(), tokens, dim_, dim_},
             queries_.from(0, count), {scores_[0] + first, scores_.stride()});
  }
  for (int i = 0; i < count; ++i) {
    hide_scores(queries[i], past, scores_[i]);
    totals_[i] = exponentiate(scores_[i], queries[i].position + 1, length);
  }
}

void HeadReader::mix(std::span<const Query> queries, int key_head, const Pages& pages) {
  const int count = static_cast<int>(queries.size());
  const int length = padded(queries.back().position + 1);
  for (int first = 0; first < length; first += kPageTokens) {
    const HeadPage& page = pages[first / kPageTokens]->heads[key_head];
    const int tokens = std::min(kPageTokens, length - first);
    if (count < kMostQueries) touch(page.values);
    // Each page has its own scale, so one strong weight does not round a thousand faint ones to 0.
    for (int i = 0; i < count; ++i) {
      float* weights = scores_[i] + first;
      multiply_each(page.value_scales.data(), tokens, weights);
      weights_.scales[i] =
          quantise_row(weights, tokens, INT16_MAX, kLargestStored, weights_.numbers[i]) /
          totals_[i];
    }
    multiply(Panels<int16_t>{page.values.data(), ones_.data(), dim_, tokens, kPageTokens},
             weights_.from(0, count), {mixes_[0], dim_, first > 0});
  }
  for (int i = 0; i < count; ++i) std::copy_n(mixes_[i], dim_, queries[i].output);
}

Attention::Attention(const ModelConfig& config)
    : config_(config),
      group_(config.heads / config.key_heads),
      readers_(thread_count(), HeadReader(config.head_dim)) {}

void Attention::write(const TokenRun& tokens, const Rows& keys, const Rows& values,
                      Pages& pages) const {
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

void Attention::ask(const TokenRun& tokens, const Past& past) {
  for (HeadReader& reader : readers_) reader.make_room(tokens.position + tokens.count);
  for (int key_head = 0; key_head < config_.key_heads; ++key_head) {
    for (int first = 0; first < tokens.count * group_; first += HeadReader::kMostQueries)
      passes_.push_back({tokens, past, key_head, first});
  }
}

void Attention::read(const Rows& queries, Rows& heads) {
  in_parallel(static_cast<int>(passes_.size()), [&](int pass, int thread) {
    const auto& [tokens, past, key_head, first] = passes_[pass];
    std::array<HeadReader::Query, HeadReader::kMostQueries> room;
    const auto asked =
        std::span(room).first(std::min(HeadReader::kMostQueries, (tokens.count * group_) - first));
    for (int next = first; HeadReader::Query& query : asked) {
      const int token = next / group_;
      const int head = (key_head * group_) + (next++ % group_);
      const int start = head * config_.head_dim;
      query = {queries[tokens.row + token] + start, heads[tokens.row + token] + start,
               tokens.position + token, head};
    }
    readers_[thread].weigh(asked, key_head, past);
    readers_[thread].mix(asked, key_head, *past.pages);
  });
  passes_.clear();
}

std::vector<float> Attention::weights(int position, const float* queries, const Past& past) {
  std::vector<float> all;
  for (int head = 0; head < config_.heads; ++head, queries += config_.head_dim) {
    const HeadReader::Query query = {queries, nullptr, position, head};
    readers_[0].weigh({&query, 1}, head / group_, past);
    for (int token = 0; token <= position; ++token) all.push_back(readers_[0].weight(0, token));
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
    for (int head = 0; head < group_; ++head, queries += dim) {
      all.push_back(static_cast<float>(std::sqrt(dot(queries, queries, dim) * spread / dim)));
    }
  }
  return all;
}

}  // namespace mm::model
