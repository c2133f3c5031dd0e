// Collects the keys that an edit is to change, and those of the sentences that it must leave alone.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/edit/duals.hpp"
#include "model/edit/examples.hpp"
#include "model/edit/survey.hpp"

namespace mm::model {

class KeyCollector {
 public:
  /// Adds its stages. Every argument must outlive it.
  KeyCollector(Operation& operation, const Reader& reader, const EditRequest& request,
               Examples& examples, std::optional<Background>& latest);
  KeyCollector(const KeyCollector&) = delete;
  KeyCollector& operator=(const KeyCollector&) = delete;

  // These are whole once its stages have run.

  /// Holds every key, ready to be solved.
  std::optional<Duals> duals;
  /// Every sentence that gave a key.
  std::set<std::string> fitted;
  /// Spared prompts that share a subject's key. Only the value can leave them as they are.
  std::vector<Example> guards;

 private:
  /// A text whose keys are wanted, from its `first` token on.
  struct Source {
    Tokens tokens;
    int first = 0;
    double weight = 0;                     ///< Of each key.
    const FactExample* example = nullptr;  ///< Without one, its keys are to read nothing.
    int unless = -1;                       ///< It is left out if this token is among its likeliest.
    bool required = false;
  };

  Loop try_rewordings();
  Loop read_keys();
  void add_example(const FactExample& example, bool required);
  void add_rewordings();
  void add_neighbours(const Survey& survey, const Fact& fact, const std::string& pattern);
  void add_probes(const Survey& survey, const Fact& fact, int old_answer);
  void add_spared();
  /// Gives false for a sentence that has been used already.
  bool is_new(const std::string& prompt) { return fitted.insert(prompt).second; }
  void take(const Source& source, Reply& reply);
  [[nodiscard]] double crowding() const;
  [[nodiscard]] int fact_of(size_t surveyed) const;

  const Reader& reader_;
  const EditRequest& request_;
  Examples& examples_;
  Background background_;
  std::vector<Survey> surveys_;   ///< Of facts evenly spread.
  std::vector<int> old_answers_;  ///< The first token of each, for the surveyed facts.
  std::vector<FactExample> candidates_;
  std::vector<Tokens> likeliest_;  ///< After each candidate.
  std::vector<Reader::Phrase> spared_;
  std::vector<Source> sources_;
  std::set<Tokens> written_;  ///< Every text at whose last token a value is to be read.
};

}  // namespace mm::model
