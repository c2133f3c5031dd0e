#include "model/edit/reader.hpp"

#include <map>
#include <memory>
#include <numeric>
#include <utility>

#include "model/batch.hpp"
#include "model/edit/sentence.hpp"
#include "model/edit/words.hpp"

namespace mm::model {
namespace {

constexpr size_t kLongestPhrase = 5;
/// Keeps a share below 1, which would end its loop.
constexpr double kNearlyDone = 0.999;

}  // namespace

bool Reader::fits(const Tokens& tokens) const {
  return !tokens.empty() && std::cmp_less_equal(tokens.size(), weights.config.context);
}

Loop Reader::read_in_order(std::vector<Inquiry> inquiries, Take take) const {
  const auto batch = std::make_shared<Batch>(weights, cache, std::move(inquiries), writes);
  return [batch, take = std::move(take), next = 0]() mutable {
    batch->step();
    for (Reply& reply : batch->take_replies()) take(next++, reply);
    return batch->done() ? 1 : kNearlyDone * batch->progress();
  };
}

Loop Reader::read(std::vector<Inquiry> inquiries, Take take) const {
  // In this order, prompts that begin alike are read once as far as they agree.
  std::multimap<Tokens, size_t> sorted;
  for (size_t i = 0; const Inquiry& inquiry : inquiries) {
    Reply none;
    const Tokens place = {static_cast<int>(predicts(inquiry))};
    if (fits(inquiry.tokens)) {
      sorted.emplace(followed_by(place, inquiry.tokens, inquiry.tokens.size()), i++);
    } else {
      take(i++, none);
    }
  }
  std::vector<Inquiry> ordered;
  std::vector<size_t> indices;
  for (const auto& [tokens, index] : sorted) {
    ordered.push_back(std::move(inquiries[index]));
    indices.push_back(index);
  }
  return read_in_order(
      std::move(ordered),
      [indices, take = std::move(take)](size_t i, Reply& reply) { take(indices[i], reply); });
}

Loop Reader::finish(std::vector<Phrase>& phrases) const {
  const auto live = std::make_shared<std::vector<size_t>>(phrases.size());
  std::iota(live->begin(), live->end(), 0);
  return [reader = *this, &phrases, live, round = Loop(), left = 2.0]() mutable {
    if (!round) {
      std::vector<size_t> asked = std::exchange(*live, {});
      std::vector<Inquiry> inquiries;
      for (const size_t i : asked) {
        const Phrase& phrase = phrases[i];
        inquiries.push_back(
            {.tokens = followed_by(phrase.prompt, phrase.added, phrase.added.size())});
      }
      round = reader.read(std::move(inquiries), [reader, &phrases, live, asked](size_t i,
                                                                                Reply& reply) {
        Phrase& phrase = phrases[asked[i]];
        if (reply.ids.empty()) return;
        const Tokens& expected = phrase.expected;
        const size_t count = phrase.added.size();
        const bool agrees = count < expected.size() && reply.ids[0] == expected[count] &&
                            std::cmp_equal(shared_start(phrase.added, expected), count);
        const auto& text = reader.tokenizer.text;
        if (!agrees && (count >= kLongestPhrase || !goes_on(text(phrase.added), text(reply.ids))))
          return;
        phrase.added.push_back(reply.ids[0]);
        if (agrees || count + 1 < kLongestPhrase) live->push_back(asked[i]);
      });
      left /= 2;
    }
    // About half of the phrases end in each round.
    const double share = round();
    if (share == 1) round = nullptr;
    return share == 1 && live->empty() ? 1 : kNearlyDone * (1 - left + (left * share / 2));
  };
}

}  // namespace mm::model
