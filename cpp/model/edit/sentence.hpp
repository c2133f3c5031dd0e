// Facts as people write them, and as tokens.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/edit/phrases.hpp"

namespace mm::model {

using Tokens = std::vector<int>;

/// The host program supplies it.
struct Tokenizer {
  /// With the start token, if the model has one.
  std::function<Tokens(const std::string&)> encode;
  /// The tokens of a text that goes on from another.
  std::function<Tokens(const std::string&)> following;
  /// The text that these tokens add to what comes before them.
  std::function<std::string(const Tokens&)> text;
};

struct Fact {
  std::string pattern;  ///< Leads up to the answer, with {} for the subject.
  std::string subject;
  std::string answer;
  Texts also = {};        ///< More patterns that must give the answer.
  std::string name = {};  ///< What a message calls it, such as "row 3".
};

struct Sentence {
  Tokens tokens;
  int token = 0;  ///< The subject's last.
};

/// Refuses a pattern without one {}, and an empty subject.
Sentence sentence_of(const Tokenizer& tokenizer, const std::string& pattern,
                     const std::string& subject);

/// The tokens that `answer` adds to a prompt. A space comes between, where one belongs.
Tokens answer_tokens(const Tokenizer& tokenizer, const std::string& prompt,
                     const std::string& answer);

/// Every pattern that must give the fact's answer. One that ends in a space comes without it too.
Texts patterns_of(const Fact& fact);

/// Of a prompt's likeliest tokens, the first that is no such word as "the", or else the first.
int meant_answer(const Tokenizer& tokenizer, const Tokens& likeliest);

/// `tokens`, and then the first `count` of `more`.
Tokens followed_by(Tokens tokens, const Tokens& more, size_t count);

}  // namespace mm::model
