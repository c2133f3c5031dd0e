#include "model/context.hpp"

#include <algorithm>

namespace mm::model {
namespace {

/// Beyond this many tokens in all, only the newest context stays whole.
constexpr int kMostTokens = 384;

int known_start(std::span<const int> a, uint64_t variant, const Context& context) {
  return variant == context.variant ? shared_start(a, context.tokens) : 0;
}

int length_of(const Context& context) { return static_cast<int>(context.tokens.size()); }

/// Whether `a` has cached all that `b` has.
bool covers(const Context& a, const Context& b) {
  return known_start(a.tokens, a.variant, b) == length_of(b) &&
         a.shares_known >= std::min(b.shares_known, length_of(b));
}

}  // namespace

int shared_start(std::span<const int> a, std::span<const int> b) {
  return static_cast<int>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
}

void shorten(Context& context, int length) {
  context.tokens.resize(length);
  if (length <= context.shares_known) context.shares_known = INT_MAX;
  for (Pages& pages : context.layers) pages.resize(pages_for(length));
}

Page& claim_page(const ModelConfig& config, int position, Pages& pages) {
  const int slot = position % kPageTokens;
  if (slot == 0) {
    const std::vector<int16_t> blank(static_cast<size_t>(kPageTokens) * config.head_dim);
    pages.push_back(std::make_shared<Page>());
    pages.back()->heads.assign(config.key_heads, {.keys = blank, .values = blank});
  } else if (pages.back()->filled > slot && pages.back().use_count() > 1) {
    pages.back() = std::make_shared<Page>(*pages.back());
  }
  pages.back()->filled = slot + 1;
  return *pages.back();
}

Context KvCache::start_of(std::span<const int> tokens, int layers, bool shares,
                          uint64_t variant) const {
  Context start = {.tokens = {}, .layers = std::vector<Pages>(layers), .variant = variant};
  for (const Context& context : contexts_) {
    const int shared =
        std::min(known_start(tokens, variant, context), shares ? context.shares_known : INT_MAX);
    if (shared <= length_of(start)) continue;
    start = context;
    shorten(start, shared);
  }
  return start;
}

void KvCache::make_room(std::span<const int> tokens, uint64_t variant) {
  const int length = static_cast<int>(tokens.size());
  int held = length;
  for (Context& context : contexts_) {
    const int shared = known_start(tokens, variant, context);
    held += length_of(context) - shared;
    // The shared prefix is kept: it costs no memory, and must survive if this inquiry is stopped.
    if (held > std::max(kMostTokens, length + kPageTokens)) shorten(context, shared);
  }
}

void KvCache::keep(const Context& context) {
  // A longer context, such as this prompt with its continuation, already covers this one.
  const auto longer = std::find_if(contexts_.begin(), contexts_.end(),
                                   [&](const Context& old) { return covers(old, context); });
  if (longer != contexts_.end()) {
    std::rotate(contexts_.begin(), longer, longer + 1);
    return;
  }
  std::erase_if(contexts_, [&](const Context& old) { return covers(context, old); });
  contexts_.insert(contexts_.begin(), context);
  if (contexts_.size() > kMostContexts) contexts_.pop_back();
}

}  // namespace mm::model
