// Asks an edited model questions that its edits were not fitted on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/edit/sentence.hpp"
#include "model/model.hpp"

namespace mm::model {

struct ReviewRequest {
  std::vector<Fact> facts;  ///< In the order that they were taught.
  std::vector<Write> writes;
  Texts fitted = {};   ///< Sentences that must not be chosen.
  Texts spare = {};    ///< Prompts that the edits were told to leave.
  Texts prompts = {};  ///< The caller's own questions.
};

struct ReviewRow {
  std::string kind;
  std::string prompt;
  std::string before, after;  ///< A name or short answer, without the edits and with them.
  std::string wanted;         ///< What `after` should be.
  bool right = false;
  std::optional<int> fact;  ///< The one whose answer is wanted, if any.
};

struct Review {
  std::vector<ReviewRow> rows;
  /// At the end: the latest subject's kind, and others like it that the edits were not shown.
  std::string kind;
  Texts neighbours;
};

Started<Review> start_review(Model& model, const ReviewRequest& request);

}  // namespace mm::model
