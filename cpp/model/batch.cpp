#include "model/batch.hpp"

#include <algorithm>
#include <utility>

namespace mm::model {
namespace {

/// Enough tokens to repay fetching the weights, and few enough that a layer takes some 10 ms.
constexpr int kBlockTokens = 128;

/// A block of this many tokens is nearly as fast as a full one. So a block ends here if the next
/// prompt would take it through layers that it does not need.
constexpr int kEnoughTokens = 48;

int count_of(const std::vector<int>& tokens) { return static_cast<int>(tokens.size()); }

/// The last token must be run to be scored, and so must any that is looked at or changed.
int first_to_run(const Inquiry& inquiry) {
  int first = first_scored(inquiry);
  for (const Site& site : inquiry.record) first = std::min(first, site.token);
  for (const Site& site : inquiry.replace) first = std::min(first, site.token);
  return inquiry.blinding.heads.empty() ? first : std::min(first, inquiry.blinding.from);
}

int layers_needed(const ModelConfig& config, const Inquiry& inquiry) {
  if (predicts(inquiry) || inquiry.shares || inquiry.record.empty()) return config.layers;
  int last = 0;
  for (const Site& site : inquiry.record) last = std::max(last, site.layer);
  return last + 1;
}

bool can_resume(const Inquiry& inquiry) {
  return !inquiry.replace.empty() && inquiry.record.empty() && !inquiry.shares &&
         inquiry.blinding.heads.empty() && count_of(inquiry.tokens) <= kBlockTokens;
}

bool same_input(const Inquiry& a, const Inquiry& b) {
  return a.tokens == b.tokens && a.noise == b.noise;
}

/// Whether its context holds for any other prompt that begins with the same tokens.
bool is_unchanged(const Inquiry& inquiry) {
  return inquiry.replace.empty() && inquiry.noise.empty() && inquiry.blinding.heads.empty();
}

Inquiry every_residual(const ModelConfig& config, const Inquiry& input) {
  Inquiry inquiry = {.tokens = input.tokens, .top = 0, .noise = input.noise};
  for (int layer = 0; layer < config.layers; ++layer) {
    for (int token = 0; token < count_of(input.tokens); ++token) {
      inquiry.record.push_back({&activation_of(Hook::kResidual), layer, token});
    }
  }
  return inquiry;
}

}  // namespace

Batch::Batch(const Weights& weights, KvCache& cache, std::vector<Inquiry> inquiries,
             const std::vector<Write>& writes)
    : config_(weights.config),
      cache_(cache),
      writes_(checked_writes(config_, writes)),
      variant_(fingerprint(writes_)),
      forward_(weights, writes_) {
  for (const Inquiry& inquiry : inquiries) check_inquiry(config_, inquiry);
  for (size_t first = 0, end = 0; first < inquiries.size(); first = end) {
    const Inquiry& input = inquiries[first];
    while (end < inquiries.size() && can_resume(inquiries[end]) &&
           same_input(inquiries[end], input))
      ++end;
    end = std::max(end, first + 1);
    const bool resume = end > first + 1;
    if (resume) add_prompt(every_residual(config_, input), Role::kBase);
    for (size_t i = first; i < end; ++i) {
      add_prompt(std::move(inquiries[i]), resume ? Role::kResumed : Role::kPlain);
    }
  }
}

void Batch::add_prompt(Inquiry inquiry, Role role) {
  Prompt& prompt = prompts_.emplace_back();
  prompt.role = role;
  prompt.end_layer = layers_needed(config_, inquiry);
  int tokens = count_of(inquiry.tokens);
  if (role == Role::kResumed) {
    prompt.first_layer = config_.layers;
    for (const Site& site : inquiry.replace) {
      prompt.first_layer = std::min(prompt.first_layer, site.layer);
    }
    tokens -= first_to_run(inquiry);
  }
  work_left_ += 1.0 * tokens * (prompt.end_layer - prompt.first_layer);
  prompt.kept = role == Role::kPlain && is_unchanged(inquiry) &&
                prompt.end_layer == config_.layers && kept_++ < KvCache::kMostContexts;
  prompt.inquiry = std::move(inquiry);
}

const Context* Batch::begin_prompt(Prompt& prompt) {
  const Inquiry& inquiry = prompt.inquiry;
  if (prompt.role == Role::kResumed) {
    prompt.context = base_.context;
    shorten(prompt.context, first_to_run(inquiry));
    return nullptr;
  }
  const auto known =
      std::span(inquiry.tokens).first(inquiry.noise.empty() ? first_to_run(inquiry) : 0);
  prompt.context = cache_.start_of(known, config_.layers, inquiry.shares, variant_);
  if (prompt.kept) cache_.make_room(inquiry.tokens, variant_);
  const Prompt* before = block_size_ > 0 && !inquiry.shares ? &prompts_[next_ - 1] : nullptr;
  const int shared = before != nullptr && is_unchanged(before->inquiry)
                         ? shared_start(known, before->inquiry.tokens)
                         : 0;
  const bool follows = shared > count_of(prompt.context.tokens);
  if (follows) {
    prompt.context.tokens.assign(known.begin(), known.begin() + shared);
    // Its pages are copied before the shares are written on them.
    prompt.context.shares_known = 0;
  }
  work_left_ -= 1.0 * count_of(prompt.context.tokens) * prompt.end_layer;
  prompt.reply.recorded.resize(inquiry.record.size());
  const size_t shares = inquiry.shares ? inquiry.tokens.size() * config_.layers : 0;
  prompt.reply.attention_shares.resize(shares);
  prompt.reply.mlp_shares.resize(shares);
  return follows ? &before->context : nullptr;
}

bool Batch::joins_block(const Prompt& prompt) const {
  if (block_size_ == 0) return true;
  const Prompt& first = prompts_[first_];
  const bool resumes = prompt.role == Role::kResumed;
  if (resumes != (first.role == Role::kResumed) || prompt.end_layer != first.end_layer)
    return false;
  if (!resumes) return block_size_ < kBlockTokens;
  // A resumed prompt is never split between blocks, which could start at different layers.
  const int size = block_size_ + count_of(prompt.inquiry.tokens) - first_to_run(prompt.inquiry);
  return size <= kBlockTokens && (prompt.first_layer == layer_ || block_size_ < kEnoughTokens);
}

void Batch::begin_block() {
  std::vector<Segment> segments;
  layer_ = config_.layers;
  while (next_ < prompts_.size() && joins_block(prompts_[next_])) {
    Prompt& prompt = prompts_[next_];
    const Context* follows = prompt.context.layers.empty() ? begin_prompt(prompt) : nullptr;
    const std::vector<int>& tokens = prompt.inquiry.tokens;
    const int position = count_of(prompt.context.tokens);
    const int count = std::min(count_of(tokens) - position, kBlockTokens - block_size_);
    segments.push_back(
        {{position, block_size_, count}, &prompt.inquiry, &prompt.context, &prompt.reply, follows});
    prompt.context.tokens.assign(tokens.begin(), tokens.begin() + position + count);
    block_size_ += count;
    layer_ = std::min(layer_, prompt.first_layer);
    work_left_ -= 1.0 * count * (prompt.end_layer - prompt.first_layer);
    if (position + count == count_of(tokens)) ++next_;
  }
  work_left_ += 1.0 * block_size_ * (prompts_[first_].end_layer - layer_);
  const size_t length = base_.inquiry.tokens.size();
  const auto residuals =
      layer_ > 0 ? std::span(base_.reply.recorded).subspan((layer_ - 1) * length, length)
                 : std::span<std::vector<float>>();
  forward_.begin(std::move(segments), residuals);
}

void Batch::end_layer(Prompt& prompt) const {
  Pages& pages = prompt.context.layers[layer_];
  for (int token = 0; prompt.inquiry.shares && token < count_of(prompt.inquiry.tokens); ++token) {
    const Page& page = *pages[token / kPageTokens];
    const int place = (token * config_.layers) + layer_;
    prompt.reply.attention_shares[place] = page.attention_shares[token % kPageTokens];
    prompt.reply.mlp_shares[place] = page.mlp_shares[token % kPageTokens];
  }
  // Frees its pages, or a block of 128 short prompts would hold a page of every layer for each.
  if (!prompt.kept && prompt.role != Role::kBase) pages.clear();
}

void Batch::end_block() {
  // Each block is kept, so a long prompt that is stopped by a keystroke is not read again.
  for (size_t i = first_; i < first_ + forward_.segments().size(); ++i) {
    if (prompts_[i].kept) cache_.keep(prompts_[i].context);
  }
  forward_.predict();
  for (; first_ < next_; ++first_) {
    Prompt prompt = std::move(prompts_[first_]);
    if (prompt.role == Role::kBase) {
      base_ = std::move(prompt);
    } else {
      finished_.push_back(std::move(prompt.reply));
    }
  }
  block_size_ = 0;
}

void Batch::step() {
  if (done()) return;
  if (block_size_ == 0) begin_block();
  forward_.run_layer(layer_);
  for (size_t i = first_; i < next_; ++i) end_layer(prompts_[i]);
  work_left_ -= block_size_;
  work_done_ += block_size_;
  if (++layer_ == prompts_[first_].end_layer) end_block();
}

double Batch::progress() const { return done() ? 1 : work_done_ / (work_done_ + work_left_); }

std::vector<Reply> Batch::take_replies() { return std::exchange(finished_, {}); }

}  // namespace mm::model
