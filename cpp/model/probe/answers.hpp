// Which answer to study. A sentence's likeliest token is often "the", or a piece of a word.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace mm::model {

/// An answer may be a new word, or punctuation, or the rest of a word. So unless it starts with a
/// space, it is spelt with one and without.
std::vector<Tokens> spellings_of(const Model& model, const std::string& answer);

/// Asks how likely `answer` is after `prompt`. `chance_in` reads the reply.
Inquiry answering(const Tokens& prompt, const Tokens& answer);
inline double chance_in(const Reply& reply) { return reply.likelihood * reply.watched[0]; }

struct Word {
  std::string text;
  double probability = 0;
  int first = 0;  ///< Its first token.
};

/// A word, and the one token of it that is studied. The first need not tell it from its rivals,
/// since every year begins with a 1.
struct Followed : Word {
  /// The part of the word before that token.
  std::string lead = {};
  /// Its least likely, or the one that the other sentence loses most of. Its probability is that
  /// after the lead.
  Candidate token = {};
};

struct Wording {
  /// What to add to the prompt.
  std::string ending;
  /// The likeliest token then. It begins the followed word, unless that was only a faint guess.
  Candidate next;
};

struct AnswersRequest {
  std::string prompt;
  std::optional<std::string> answer = {};
  /// A sentence that the prompt is to be compared with.
  std::optional<std::string> against = {};
};

struct Answers {
  /// The next token.
  Candidate likeliest;
  /// The likeliest words and names that say something, likeliest first.
  std::vector<Word> words;
  /// The answer that was named, or else the first word, or failing that the likeliest token. A
  /// named answer gets a space or a capital if that makes it likelier.
  Followed followed;
  /// Sought only if the followed word is faint, or is not the model's first choice.
  std::optional<Wording> wording;
};

Started<Answers> start_answers(Model& model, const AnswersRequest& request);

}  // namespace mm::model
