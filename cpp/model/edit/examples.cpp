#include "model/edit/examples.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/edit/words.hpp"
#include "model/value_search.hpp"

namespace mm::model {
namespace {

/// A longer lead needs a longer value, which changes more rewordings, and more neighbours too. Keys
/// at the subject leak less, so there the lead can be longer.
constexpr double kLeadUnderQuestion = 1.2;
constexpr double kLeadUnderSubject = 3;
constexpr double kHeadroom = 0.3;

/// The leaks of many values add up, so past this many facts the leads shrink towards the least.
constexpr double kFactsWithFullLead = 8;
constexpr double kLeastLead = 0.3;

/// Of more facts than this, each follows only one of the openings, or their keys would not fit.
constexpr size_t kFewFacts = 200;

/// A spared prompt may become a training example, which records every activation.
constexpr int kLongestSpared = 128;

[[noreturn]] void refuse_fact(const Fact& fact, const std::string& reason) {
  throw std::invalid_argument(fact.name.empty() ? reason : "In " + fact.name + ": " + reason);
}

void check_agreement(const EditRequest& request) {
  std::map<std::string, const Fact*> givers;
  for (const Fact& fact : request.facts) {
    for (const std::string& pattern : patterns_of(fact)) {
      const std::string prompt = trimmed(filled(pattern, fact.subject));
      const Fact& other = *givers.emplace(prompt, &fact).first->second;
      if (trimmed(other.answer) == trimmed(fact.answer)) continue;
      throw std::invalid_argument("The facts in " + other.name + " and " + fact.name +
                                  " conflict: “" + prompt + "” cannot give both “" + other.answer +
                                  "” and “" + fact.answer + "”");
    }
  }
  for (const std::string& prompt : request.spare) {
    const auto giver = givers.find(trimmed(prompt));
    if (giver != givers.end())
      refuse_fact(*giver->second, "“" + prompt + "” cannot both change and be spared");
  }
}

}  // namespace

Examples::Examples(const Reader& reader, EditRequest& request)
    : reader_(reader), request_(request) {
  const ModelConfig& config = reader.weights.config;
  check_whole("The number of facts", static_cast<double>(request.facts.size()), 1, kMostFacts);
  check_whole("layer", request.layer, 0, config.layers - 1);
  const Texts before = openings().fitted;
  std::set<std::string> seen;
  for (int i = 0; const Fact& fact : request.facts) {
    for (const std::string& pattern : patterns_of(fact)) {
      try {
        check_example(config, make(fact, pattern));
      } catch (const std::invalid_argument& error) {
        refuse_fact(fact, error.what());
      }
      if (sentence_of(reader.tokenizer, pattern, fact.subject).token == 0)
        request.outer_product = false;
      if (!seen.insert(filled(pattern, fact.subject)).second) continue;
      add(i, pattern, "");
      for (size_t j = 0; j < before.size(); ++j) {
        if (request.facts.size() <= kFewFacts || j == i % before.size()) add(i, pattern, before[j]);
      }
    }
    ++i;
  }
  check_agreement(request);
  for (const std::string& prompt : request.spare) {
    const auto count = static_cast<double>(reader.tokenizer.encode(prompt).size());
    check_whole("The number of tokens in a spared prompt", count, 1,
                std::min(kLongestSpared, config.context));
  }
  if (required_.empty())
    throw std::invalid_argument("The model's context is too short for this edit");
}

FactExample Examples::make(const Fact& fact, const std::string& pattern) const {
  const auto [tokens, token] = sentence_of(reader_.tokenizer, pattern, fact.subject);
  const std::string prompt = filled(pattern, fact.subject);
  const int site = request_.under_subject ? token : static_cast<int>(tokens.size()) - 1;
  const double share =
      std::min(1.0, kFactsWithFullLead / static_cast<double>(request_.facts.size()));
  const double full = request_.under_subject ? kLeadUnderSubject : kLeadUnderQuestion;
  const double lead = kLeastLead + (share * (full - kLeastLead));
  return {{tokens, answer_tokens(reader_.tokenizer, prompt, fact.answer), site, lead,
           share * kHeadroom},
          prompt};
}

void Examples::share_values(FactExample& example, int fact) {
  example.fact = fact;
  for (size_t i = 1; i <= example.answer.size(); ++i) {
    const Tokens name = followed_by({fact}, example.answer, request_.under_subject ? 0 : i);
    example.values.push_back(values_.emplace(name, rank()).first->second);
  }
}

void Examples::add(int fact, const std::string& pattern, const std::string& opening) {
  FactExample example = make(request_.facts[fact], opening + pattern);
  const Texts& spare = request_.spare;
  if (example.token == 0 || std::find(spare.begin(), spare.end(), example.prompt) != spare.end())
    return;
  if (!reader_.fits(followed_by(example.tokens, example.answer, example.answer.size()))) return;
  share_values(example, fact);
  required_.push_back(std::move(example));
}

}  // namespace mm::model
