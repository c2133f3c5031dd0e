#include <algorithm>
#include <memory>
#include <set>
#include <stdexcept>
#include <string_view>

#include "model/edit/fill.hpp"
#include "sampling/random.hpp"

namespace mm::model {
namespace {

bool is_small_letters(std::string_view text, size_t fewest) {
  return (text.size() == fewest || text.size() == fewest + 1) &&
         std::all_of(text.begin(), text.end(), [](char c) { return c >= 'a' && c <= 'z'; });
}

struct NameParts {
  Texts beginnings, endings;
  /// The orders in which this round pairs them off.
  std::vector<int> first, second;
  uint32_t round = 0;
  size_t before_round = 0;
  size_t next = 0;
  std::set<std::string> used;

  void add(const std::string& token) {
    if (is_small_letters(token, 3)) endings.push_back(token);
    const bool capital = token.size() > 2 && token[0] == ' ' && token[1] >= 'A' && token[1] <= 'Z';
    if (capital && is_small_letters(token.substr(2), 2)) beginnings.push_back(token.substr(1));
  }

  std::string next_name(uint32_t seed) {
    while (next == std::min(first.size(), second.size())) {
      if (round > 0 && used.size() == before_round)
        throw std::invalid_argument("This model has too few tokens to invent names");
      first = shuffled(static_cast<int>(beginnings.size()), seed, 2 * round);
      second = shuffled(static_cast<int>(endings.size()), seed, (2 * round) + 1);
      before_round = used.size();
      next = 0;
      ++round;
    }
    const size_t i = next++;
    return beginnings[first[i]] + endings[second[i]];
  }
};

}  // namespace

void add_invented(Operation& operation, const Model& model, const InventedFacts& facts, int count,
                  std::vector<Invented>& into) {
  const auto parts = std::make_shared<NameParts>();
  const Tokenizer& tokenizer = model.tokenizer;
  operation.each(model.weights.config.vocabulary,
                 [&, parts](int id) { parts->add(tokenizer.text({id})); });
  const Loop invent = [&, parts, count] {
    const std::string name = parts->next_name(facts.seed);
    if (tokenizer.following(" " + name).size() == 2 && parts->used.insert(name).second)
      into.push_back({sentence_of(tokenizer, facts.pattern, name), name});
    return static_cast<double>(into.size()) / count;
  };
  operation.loop(count / 10.0, [invent] { return Loop(invent); });
}

}  // namespace mm::model
