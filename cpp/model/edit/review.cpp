#include "model/edit/review.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>

#include "model/edit/editing.hpp"
#include "model/edit/questions.hpp"
#include "model/edit/survey.hpp"
#include "model/edit/words.hpp"

namespace mm::model {
namespace {

/// Of more facts than this, the rest are only asked as they were given.
constexpr size_t kMostSampled = 3;
constexpr int kLookAlikesAsked = 6;
/// A rewording is asked only if the old answer was among this many of its likeliest tokens.
constexpr int kLikeliestAsked = 3;
/// In tokens, to answer one question twice.
constexpr double kWorkOfQuestion = 40;

class Reviewing : public ModelOperation<Review> {
 public:
  Reviewing(Model& model, ReviewRequest request);

 private:
  /// Answers every question that waits, a few at a time.
  Loop answer();
  void mark(const Question& question, const Reader::Phrase& before, const Reader::Phrase& after);
  Loop try_candidates();
  void add_own_questions();

  ReviewRequest request_;
  Reader unedited_, edited_;
  std::vector<int> standing_;  ///< The facts that no later one replaced.
  std::vector<int> sampled_;   ///< Those of them that questions are chosen for.
  std::vector<Survey> surveys_;
  std::vector<CandidateQuestion> candidates_;
  std::vector<std::string> old_answers_;  ///< Of each fact.
  std::deque<Question> waiting_;
  std::vector<Reader::Phrase> befores_, afters_;
};

Reviewing::Reviewing(Model& model, ReviewRequest request)
    : ModelOperation(model),
      request_(std::move(request)),
      unedited_(model.reader(writes_)),
      edited_(model.reader(request_.writes)),
      old_answers_(request_.facts.size()) {
  const Tokenizer& tokenizer = model.tokenizer;
  check_lengths(model, request_.facts, request_.prompts);
  for (const std::string& prompt : request_.prompts)
    check_inquiry(config_, {.tokens = tokenizer.encode(prompt)});
  std::set<std::string> later;
  for (int i = static_cast<int>(request_.facts.size()); i-- > 0;) {
    const Fact& fact = request_.facts[i];
    sentence_of(tokenizer, fact.pattern, fact.subject);
    const std::string prompt = filled(fact.pattern, fact.subject);
    const bool replaced = later.contains(trimmed(prompt));
    for (const std::string& pattern : patterns_of(fact))
      later.insert(trimmed(filled(pattern, fact.subject)));
    if (replaced) continue;
    standing_.push_back(i);
    waiting_.push_front({"asked", prompt, i});
  }
  const size_t count = std::min(standing_.size(), kMostSampled);
  for (size_t i = count; i-- > 0;) {
    sampled_.push_back(standing_[i * standing_.size() / count]);
    surveys_.push_back({request_.facts[sampled_.back()].subject});
  }
  if (count > 0) {
    const Fact& latest = request_.facts.back();
    waiting_.push_back(
        {"asked", openings().asked[1] + filled(latest.pattern, latest.subject), standing_[0]});
  }
  loop(kWorkOfQuestion * waiting_.size(), [this] { return answer(); });
  add_surveys(*this, unedited_, surveys_, kFittedLookAlikes, kLookAlikesAsked);
  loop(250.0 * count, [this] { return try_candidates(); });
  loop(kWorkOfQuestion * (4 + (4.0 * count) + request_.prompts.size()), [this] {
    auto first = candidates_.begin();
    for (const int fact : sampled_) {
      const auto end = std::find_if(first, candidates_.end(), [&](const CandidateQuestion& one) {
        return one.about != fact;
      });
      for (const Question& question :
           choose(edited_.tokenizer, {&*first, static_cast<size_t>(end - first)},
                  sampled_.size() > 1 ? 1 : 2))
        waiting_.push_back(question);
      first = end;
    }
    add_own_questions();
    return answer();
  });
  if (count == 0) return;
  then([this] {
    result.kind = surveys_.back().kind->word;
    result.neighbours = unseen_neighbours(surveys_.back(), unspaced(request_.facts.back().pattern));
  });
}

Loop Reviewing::try_candidates() {
  std::set<std::string> used(request_.fitted.begin(), request_.fitted.end());
  used.insert(request_.prompts.begin(), request_.prompts.end());
  for (const Fact& fact : request_.facts) {
    for (const std::string& pattern : patterns_of(fact)) used.insert(filled(pattern, fact.subject));
  }
  std::vector<Inquiry> inquiries;
  const int top = std::min(kLikeliestAsked, edited_.weights.config.vocabulary);
  for (size_t i = 0; const int fact : sampled_) {
    for (const CandidateQuestion& one :
         candidates_for(fact, request_.facts[fact], surveys_[i++], used)) {
      candidates_.push_back(one);
      inquiries.push_back({.tokens = edited_.tokenizer.encode(one.prompt), .top = top});
    }
  }
  return unedited_.read(std::move(inquiries), [this](size_t i, Reply& reply) {
    candidates_[i].likeliest = reply.ids;
    if (!reply.ids.empty()) candidates_[i].probability = reply.probabilities[0];
  });
}

void Reviewing::add_own_questions() {
  for (const std::string& prompt : request_.prompts) {
    Question& question = waiting_.emplace_back(Question{"yours", prompt});
    for (int i = 0; const Fact& fact : request_.facts) {
      for (const std::string& pattern : patterns_of(fact)) {
        if (trimmed(filled(pattern, fact.subject)) == trimmed(prompt)) question.fact = i;
      }
      ++i;
    }
  }
}

Loop Reviewing::answer() {
  const auto total = static_cast<double>(waiting_.size());
  return [this, total, reading = Loop(), edited = false]() mutable -> double {
    if (waiting_.empty()) return 1;
    if (!reading) {
      // This many contexts fit in the KV cache, so each further token of an answer costs only
      // itself.
      befores_.resize(std::min<size_t>(waiting_.size(), KvCache::kMostContexts));
      afters_.resize(befores_.size());
      for (size_t i = 0; i < befores_.size(); ++i) {
        const auto& [kind, prompt, fact] = waiting_[i];
        afters_[i] = befores_[i] = {edited_.tokenizer.encode(prompt)};
        if (fact < 0) continue;
        afters_[i].expected = answer_tokens(edited_.tokenizer, prompt, request_.facts[fact].answer);
      }
      reading = unedited_.finish(befores_);
    }
    if (reading() == 1) {
      edited = !edited;
      reading = edited ? edited_.finish(afters_) : nullptr;
      for (size_t i = 0; !edited && i < befores_.size(); ++i) {
        mark(waiting_.front(), befores_[i], afters_[i]);
        waiting_.pop_front();
      }
    }
    return 1 - (static_cast<double>(waiting_.size()) / total);
  };
}

void Reviewing::mark(const Question& question, const Reader::Phrase& before,
                     const Reader::Phrase& after) {
  const auto& text = edited_.tokenizer.text;
  ReviewRow row = {
      question.kind, question.prompt, text(before.added), text(after.added), "", false, {}};
  if (question.fact >= 0) row.fact = question.fact;
  if (row.kind == "asked" && old_answers_[question.fact].empty())
    old_answers_[question.fact] = row.before;
  // A question of the caller's that names a subject, and gave its old answer, is a rewording.
  const auto& spare = request_.spare;
  if (row.kind == "yours" && std::find(spare.begin(), spare.end(), row.prompt) == spare.end()) {
    for (const int fact : standing_) {
      if (!row.fact && row.before == old_answers_[fact] &&
          mentions(row.prompt, request_.facts[fact].subject))
        row.fact = fact;
    }
  }
  if (row.fact) {
    row.wanted =
        text(answer_tokens(edited_.tokenizer, row.prompt, request_.facts[*row.fact].answer));
    row.right = row.after.starts_with(row.wanted) &&
                !runs_on(row.wanted, row.after.substr(row.wanted.size()));
  } else {
    row.wanted = row.before;
    row.right = row.after == row.wanted;
  }
  result.rows.push_back(row);
  publish();
}

}  // namespace

Started<Review> start_review(Model& model, const ReviewRequest& request) {
  return std::make_shared<Reviewing>(model, request);
}

}  // namespace mm::model
