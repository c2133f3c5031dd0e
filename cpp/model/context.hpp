// The KV cache: the keys and values of the tokens that have been read, layer by layer.
#pragma once

#include <array>
#include <climits>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/config.hpp"

namespace mm::model {

constexpr int kPageTokens = 64;

constexpr int pages_for(int tokens) { return (tokens + kPageTokens - 1) / kPageTokens; }

/// How many tokens two texts begin with in common.
int shared_start(std::span<const int> a, std::span<const int> b);

/// One key head's store, for one page. Keys and values are 14-bit numbers, with a scale a token.
struct HeadPage {
  std::vector<int16_t> keys;    ///< In panels, a row for each token.
  std::vector<int16_t> values;  ///< In panels, a column for each token.
  std::array<float, kPageTokens> key_scales{};
  std::array<float, kPageTokens> value_scales{};
};

/// One layer's record of consecutive tokens. Contexts that begin alike share their pages.
struct Page {
  std::vector<HeadPage> heads;
  /// How much the layer's attention and MLP wrote at each token: see `add_to_residual`.
  std::array<float, kPageTokens> attention_shares{};
  std::array<float, kPageTokens> mlp_shares{};
  /// The tokens that any context has written. Each context reads only as far as its own.
  int filled = 0;
};

using Pages = std::vector<std::shared_ptr<Page>>;

/// The page on which to write the token at `position`, which must follow those written so far.
/// If another context has a token there, this one takes a copy.
Page& claim_page(const ModelConfig& config, int position, Pages& pages);

struct Context {
  std::vector<int> tokens;
  std::vector<Pages> layers;
  /// From this token on, the last layer's shares may be missing.
  int shares_known = INT_MAX;
  uint64_t variant = 0;  ///< The fingerprint of the writes that it was read with.
};

/// Keeps the first `length` tokens.
void shorten(Context& context, int length);

/// The latest contexts, so that a prompt is read only from where it parts from them.
class KvCache {
 public:
  /// Older ones would not be used again, and each holds at least a page of every layer.
  static constexpr int kMostContexts = 4;

  /// The longest cached prefix of `tokens`. With `shares`, its shares must be cached too.
  [[nodiscard]] Context start_of(std::span<const int> tokens, int layers, bool shares = false,
                                 uint64_t variant = 0) const;
  /// Forgets the older contexts before `tokens` is read, so that it can take their memory.
  void make_room(std::span<const int> tokens, uint64_t variant);
  void keep(const Context& context);
  void clear() { contexts_.clear(); }

 private:
  std::vector<Context> contexts_;  ///< The newest is first.
};

}  // namespace mm::model
