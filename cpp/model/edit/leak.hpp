// What an edit does to the same sentence about other subjects.
#pragma once

#include <string>
#include <vector>

#include "model/edit/phrases.hpp"
#include "model/model.hpp"

namespace mm::model {

struct LeakRequest {
  std::string pattern;
  std::string subject;
  std::string answer;
  Texts others;
  /// Those already made, which count as "before".
  std::vector<Write> edits;
  Write edit;
  bool under_subject = false;
};

/// One subject's sentence, without the edit and with it.
struct Leak {
  std::string subject;
  /// Between its key and the edited one.
  double cosine = 0;
  /// The share of the new value that its key reads.
  double weight = 0;
  Candidate before = {};
  Candidate after = {};
  /// The probability of the new answer's first token, before and after.
  Pair new_answer = {0, 0};
};

/// The edited subject comes first.
Started<std::vector<Leak>> start_leak(Model& model, const LeakRequest& request);

}  // namespace mm::model
