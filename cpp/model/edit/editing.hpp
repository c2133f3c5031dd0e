// Writes facts into one MLP: gathers keys, solves for their duals, finds values, and checks them.
#pragma once

#include <vector>

#include "model/edit/examples.hpp"
#include "model/model.hpp"

namespace mm::model {

/// How one fact stands once it is written.
struct Verdict {
  double probability = 1;  ///< Of the whole answer, after the sentence as it was given.
  /// Whether each of its patterns gives the answer, alone and after text that it was not fitted on.
  bool learned = true;
};

/// Until the end, it has only `search`.
struct Edited {
  Write write;
  std::vector<Verdict> verdicts;  ///< Of each fact.
  Texts fitted;                   ///< The sentences that it was fitted on.
  bool outer_product = false;
  std::vector<double> search;  ///< See `SearchState`.
  /// The first fact's sentence, and which of its tokens ends the subject.
  std::vector<Token> tokens;
  int token = 0;
};

Started<Edited> start_edit(Model& model, const EditRequest& request);

inline Edited edit(Model& model, const EditRequest& request) {
  return result_of(start_edit(model, request));
}

/// Refuses any text that is far too long.
void check_lengths(const Model& model, const std::vector<Fact>& facts, const Texts& others);

}  // namespace mm::model
