// What an edit is asked for, and the sentences that must then give its answers.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/backward.hpp"
#include "model/edit/reader.hpp"
#include "model/edit/sentence.hpp"

namespace mm::model {

constexpr int kMostFacts = 1000;

struct EditRequest {
  std::vector<Fact> facts;
  int layer = 0;
  /// Files each fact under its subject's last token, and not under its sentence's.
  bool under_subject = false;
  /// Files under the key itself, with no regard for other keys.
  bool outer_product = false;
  Texts keep = {};   ///< Other subjects, whose answers must not change.
  Texts spare = {};  ///< Whole prompts, whose answers must not change.
  /// What the model has been taught already, and the writes that hold it.
  std::vector<Fact> earlier = {};
  std::vector<Write> writes = {};
};

/// A sentence that is to give a fact's answer.
struct FactExample : Example {
  std::string prompt;
  int fact = 0;
};

/// Makes examples, and numbers the values that serve them.
class Examples {
 public:
  /// Refuses facts that cannot be read, or that conflict. Both arguments must outlive it.
  ///
  /// Every text's first token has much the same key, so nothing is filed there. Where that token
  /// is a whole subject, even later keys hardly tell it from others, and the request is changed
  /// to least squares.
  Examples(const Reader& reader, EditRequest& request);

  /// Each of every fact's patterns, alone and after other text.
  [[nodiscard]] const std::vector<FactExample>& required() const { return required_; }
  [[nodiscard]] int rank() const { return static_cast<int>(values_.size()); }

  /// Its `token` is where its key is taken, and it has no values yet.
  [[nodiscard]] FactExample make(const Fact& fact, const std::string& pattern) const;
  /// Gives an example the values of the fact's others that have the same answer.
  void share_values(FactExample& example, int fact);

 private:
  void add(int fact, const std::string& pattern, const std::string& opening);

  const Reader& reader_;
  const EditRequest& request_;
  std::vector<FactExample> required_;
  /// By a fact's index, followed under the question by its answer as far as the token served.
  std::map<Tokens, int> values_;
};

}  // namespace mm::model
