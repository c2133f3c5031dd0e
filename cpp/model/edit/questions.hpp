// Chooses a review's questions about one fact.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "model/edit/sentence.hpp"
#include "model/edit/survey.hpp"

namespace mm::model {

struct Question {
  std::string kind;
  std::string prompt;
  int fact = -1;  ///< The one whose answer it should now give. Without one, it should not change.
};

/// A question that might be asked, and what the unedited model makes of it.
struct CandidateQuestion : Question {
  int about = 0;  ///< The fact that it was made for.
  Tokens likeliest = {};
  double probability = 0;
};

/// Spelt to go in `pattern`.
Texts unseen_neighbours(const Survey& survey, const std::string& pattern);

/// The first is the fact's own sentence. No other is in `used`, which gains them all.
std::vector<CandidateQuestion> candidates_for(int index, const Fact& fact, const Survey& survey,
                                              std::set<std::string>& used);

/// Picks the candidates that the unedited model answered firmly: up to `each` of a kind, and one
/// more for neighbours.
std::vector<Question> choose(const Tokenizer& tokenizer,
                             std::span<const CandidateQuestion> candidates, int each);

}  // namespace mm::model
