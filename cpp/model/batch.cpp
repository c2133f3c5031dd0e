#include "model/batch.hpp"

#include <algorithm>
#include <utility>

namespace mm::model {
namespace {

/// Enough to repay fetching the weights, and few enough that a layer takes some 10 ms.
constexpr int kBlockTokens = 128;

int count_of(const std::vector<int>& tokens) { return static_cast<int>(tokens.size()); }

/// The last token must be run to be scored, and so must any that is looked at or changed.
int first_to_run(const Inquiry& inquiry) {
  int first = count_of(inquiry.tokens) - 1;
  for (const Site& site : inquiry.record) first = std::min(first, site.token);
  for (const Site& site : inquiry.replace) first = std::min(first, site.token);
  return first;
}

}  // namespace

Batch::Batch(const Weights& weights, ContextCache& cache, std::vector<Inquiry> inquiries)
    : config_(weights.config), cache_(cache), forward_(weights) {
  int kept = 0;
  for (Inquiry& inquiry : inquiries) {
    check_inquiry(config_, inquiry);
    tokens_left_ += count_of(inquiry.tokens);
    const bool keep = inquiry.replace.empty() && kept++ < ContextCache::kMostContexts;
    prompts_.push_back({.inquiry = std::move(inquiry), .kept = keep});
  }
}

void Batch::begin_prompt(Prompt& prompt) {
  const Inquiry& inquiry = prompt.inquiry;
  const auto known = std::span(inquiry.tokens).first(first_to_run(inquiry));
  prompt.context = cache_.start_of(known, config_.layers, inquiry.shares);
  if (prompt.kept) cache_.make_room(inquiry.tokens);
  tokens_left_ -= count_of(prompt.context.tokens);
  prompt.reply.recorded.resize(inquiry.record.size());
  const size_t shares = inquiry.shares ? inquiry.tokens.size() * config_.layers : 0;
  prompt.reply.attention_shares.resize(shares);
  prompt.reply.mlp_shares.resize(shares);
}

void Batch::begin_block() {
  std::vector<Piece> pieces;
  first_ = next_;
  while (next_ < prompts_.size() && block_size_ < kBlockTokens) {
    Prompt& prompt = prompts_[next_];
    if (prompt.context.layers.empty()) begin_prompt(prompt);
    const std::vector<int>& tokens = prompt.inquiry.tokens;
    const int position = count_of(prompt.context.tokens);
    const int count = std::min(count_of(tokens) - position, kBlockTokens - block_size_);
    pieces.push_back(
        {{position, block_size_, count}, &prompt.inquiry, &prompt.context, &prompt.reply});
    prompt.context.tokens.assign(tokens.begin(), tokens.begin() + position + count);
    block_size_ += count;
    if (position + count == count_of(tokens)) ++next_;
  }
  tokens_left_ -= block_size_;
  forward_.embed(std::move(pieces));
}

void Batch::end_layer(Prompt& prompt) const {
  Pages& pages = prompt.context.layers[layer_];
  for (int token = 0; prompt.inquiry.shares && token < count_of(prompt.inquiry.tokens); ++token) {
    const Page& page = *pages[token / kPageTokens];
    const int place = (token * config_.layers) + layer_;
    prompt.reply.attention_shares[place] = page.attention_shares[token % kPageTokens];
    prompt.reply.mlp_shares[place] = page.mlp_shares[token % kPageTokens];
  }
  // Or a block of 128 short prompts would hold a page of every layer for each.
  if (!prompt.kept) pages.clear();
}

void Batch::step() {
  if (done()) return;
  if (layer_ == 0) begin_block();
  forward_.run_layer(layer_);
  for (size_t i = first_; i < next_; ++i) end_layer(prompts_[i]);
  if (++layer_ < config_.layers) return;

  // Each block is kept, so a long prompt that is stopped by a keystroke is not read again.
  for (size_t i = first_; i < first_ + forward_.pieces().size(); ++i) {
    if (prompts_[i].kept) cache_.keep(prompts_[i].context);
    if (i < next_) prompts_[i].context = {};
  }
  forward_.predict();
  layer_ = 0;
  tokens_read_ += std::exchange(block_size_, 0);
}

double Batch::progress() const {
  if (done()) return 1;
  const double read = tokens_read_ + (1.0 * block_size_ * layer_ / config_.layers);
  return read / (tokens_read_ + block_size_ + tokens_left_);
}

std::vector<Reply> Batch::take_replies() {
  std::vector<Reply> replies;
  replies.reserve(prompts_.size());
  for (Prompt& prompt : prompts_) replies.push_back(std::move(prompt.reply));
  return replies;
}

}  // namespace mm::model
