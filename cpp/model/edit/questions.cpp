#include "model/edit/questions.hpp"

#include <algorithm>
#include <map>

#include "model/edit/words.hpp"

namespace mm::model {
namespace {

constexpr int kUnrelatedTried = 2;

/// Higher for a better question, and 0 for a useless one.
double worth(const Tokenizer& tokenizer, const CandidateQuestion& candidate, int old_answer) {
  if (candidate.likeliest.empty()) return 0;
  const int first = candidate.likeliest[0];
  if (candidate.kind == "reworded") {
    const auto& ids = candidate.likeliest;
    if (std::find(ids.begin(), ids.end(), old_answer) == ids.end()) return 0;
    return candidate.probability + (first == old_answer ? 1 : 0);
  }
  // With the same answer, it may be the same fact in other words.
  if (candidate.kind == "other-fact" && first == old_answer) return 0;
  return candidate.probability + (says_something(tokenizer.text({first})) ? 1 : 0);
}

}  // namespace

Texts unseen_neighbours(const Survey& survey, const std::string& pattern) {
  Texts names = survey.look_alikes;
  // The first kind is the catch-all, so its names may be nothing like the subject.
  if (survey.kind == all_kinds().data() && names.size() > 2) return names;
  for (const std::string& name : survey.kind->names.asked) {
    if (!mentions(name, survey.subject) && !mentions(survey.subject, name))
      names.push_back(name_for(pattern, name));
  }
  return names;
}

std::vector<CandidateQuestion> candidates_for(int index, const Fact& fact, const Survey& survey,
                                              std::set<std::string>& used) {
  const std::string own = unspaced(fact.pattern);
  std::vector<CandidateQuestion> candidates = {
      {{"asked", filled(own, fact.subject), index}, index}};
  const auto add = [&](const std::string& kind, const std::string& prompt) {
    if (used.insert(prompt).second)
      candidates.push_back({{kind, prompt, kind == "reworded" ? index : -1}, index});
  };
  for (const Topic& topic : survey.kind->topics) {
    for (const std::string& pattern : topic.patterns.asked)
      add(is_on(topic, own) ? "reworded" : "other-fact", filled(pattern, fact.subject));
  }
  for (const std::string& pattern : rewordings(own).asked)
    add("reworded", filled(pattern, fact.subject));
  for (const std::string& name : unseen_neighbours(survey, own))
    add("neighbour", filled(own, name));
  const Texts unrelated = unrelated_prompts();
  for (int i = 0; i < kUnrelatedTried; ++i)
    add("unrelated", unrelated[(fact.subject.size() + i) % unrelated.size()]);
  return candidates;
}

std::vector<Question> choose(const Tokenizer& tokenizer,
                             std::span<const CandidateQuestion> candidates, int each) {
  std::vector<Question> chosen;
  if (candidates[0].likeliest.empty()) return chosen;
  const int old_answer = meant_answer(tokenizer, candidates[0].likeliest);
  for (const std::string kind : {"reworded", "neighbour", "other-fact", "unrelated"}) {
    std::multimap<double, const CandidateQuestion*, std::greater<>> best;
    for (const CandidateQuestion& candidate : candidates) {
      const double value = worth(tokenizer, candidate, old_answer);
      if (candidate.kind == kind && value > 0) best.emplace(value, &candidate);
    }
    int room = kind == "unrelated" ? 1 : each + (kind == "neighbour" ? 1 : 0);
    for (const auto& [value, candidate] : best) {
      if (room-- > 0) chosen.push_back(*candidate);
    }
  }
  return chosen;
}

}  // namespace mm::model
