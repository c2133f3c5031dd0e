#include "model/edit/background.hpp"

#include <algorithm>
#include <utility>

#include "model/edit/phrases.hpp"

namespace mm::model {
namespace {

/// In a few layers the keys of first tokens are so long that any overlap would wreck every prompt.
constexpr double kFirstTokens = 0.05;
/// The outer product's ridge is as large as a key, so this must be far larger.
constexpr double kFirstTokensOfOuterProduct = 100;
/// The outer product needs no more texts than this, and only their starts.
constexpr size_t kShortTexts = 8;

}  // namespace

Inquiry key_inquiry(Tokens tokens, int layer, int first) {
  Inquiry inquiry = {.tokens = std::move(tokens), .top = 0};
  for (int token = first; std::cmp_less(token, inquiry.tokens.size()); ++token)
    inquiry.record.push_back({&activation_of(Hook::kUnits), layer, token});
  return inquiry;
}

Loop with_moments(Loop reading, Moments& moments) {
  return [reading = std::move(reading), &moments, share = 0.0]() mutable {
    if (share < 1 && !moments.busy()) return std::min(share = reading(), 0.999);
    return moments.catch_up() && share == 1 ? 1 : std::min(share, 0.999);
  };
}

void add_background(Operation& operation, const Reader& reader, std::optional<Background>& latest,
                    Background& into) {
  if (latest && latest->layer == into.layer && !into.outer_product) {
    into = *latest;
    return;
  }
  const ModelConfig& config = reader.weights.config;
  std::vector<Inquiry> inquiries;
  double keys = 0;
  for (const std::string& text : ordinary_text()) {
    if (into.outer_product && inquiries.size() == kShortTexts) break;
    Tokens tokens = reader.tokenizer.encode(text);
    tokens.resize(std::min<size_t>(tokens.size(), into.outer_product ? 4 : config.context));
    keys += static_cast<double>(tokens.size()) - 1;
    inquiries.push_back(key_inquiry(tokens, into.layer, 0));
  }
  const auto texts = static_cast<double>(inquiries.size());
  const auto take = [=, &into](size_t /*index*/, Reply& reply) {
    for (bool first = true; std::vector<float>& key : reply.recorded) {
      if (std::exchange(first, false)) {
        into.moments.add(std::move(key),
                         (into.outer_product ? kFirstTokensOfOuterProduct : kFirstTokens) / texts);
        continue;
      }
      into.square += dot_in_doubles(key, key) / keys;
      if (!into.outer_product) into.moments.add(std::move(key), 1 / keys);
    }
  };
  operation.loop(keys * (into.layer + 4) / config.layers, [=, &into] {
    static const std::vector<Write> none;
    const Reader unedited = {reader.weights, reader.cache, reader.tokenizer, none};
    return with_moments(unedited.read(inquiries, take), into.moments);
  });
  operation.then([&latest, &into] {
    if (!into.outer_product) latest = into;
  });
}

}  // namespace mm::model
