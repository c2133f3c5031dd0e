#include "model/edit/editing.hpp"

#include <utility>

#include "model/edit/key_collector.hpp"
#include "model/edit/words.hpp"
#include "model/value_search.hpp"

namespace mm::model {
namespace {

/// A value written at the subject passes through many layers, so its effect is far from linear.
constexpr int kStepsUnderSubject = 40;
constexpr int kStepsUnderQuestion = 16;

class Editing : public ModelOperation<Edited> {
 public:
  Editing(Model& model, EditRequest request)
      : ModelOperation(model),
        request_(std::move(request)),
        reader_(model.reader(request_.writes)),
        examples_(reader_, request_),
        collector_(*this, reader_, request_, examples_, model.background) {
    const auto examples = static_cast<double>(examples_.required().size());
    loop(80 + examples_.rank(),
         [this]() -> Loop { return [this] { return collector_.duals->solve(); }; });
    loop(examples * (request_.under_subject ? 200 : 60), [this] { return search(); });
    loop(25.0 * request_.facts.size(), [this] { return check(); });
  }

 private:
  Loop search();
  Loop check();

  EditRequest request_;
  Reader reader_;
  Examples examples_;
  KeyCollector collector_;
  std::optional<ValueSearch> search_;
};

Loop Editing::search() {
  std::vector<Example> examples(examples_.required().begin(), examples_.required().end());
  examples.insert(examples.end(), collector_.guards.begin(), collector_.guards.end());
  const int steps = request_.under_subject ? kStepsUnderSubject : kStepsUnderQuestion;
  search_.emplace(reader_.weights, reader_.cache,
                  Goal{examples, request_.layer, steps, request_.writes, collector_.duals->take()});
  collector_.duals.reset();
  return [this] {
    const SearchState& state = search_->step();
    if (result.search != state.probabilities) publish();
    result.search = state.probabilities;
    return state.progress;
  };
}

Loop Editing::check() {
  const auto [tokens, token] =
      sentence_of(reader_.tokenizer, request_.facts[0].pattern, request_.facts[0].subject);
  result = {search_->write(),
            std::vector<Verdict>(request_.facts.size()),
            Texts(collector_.fitted.begin(), collector_.fitted.end()),
            request_.outer_product,
            result.search,
            spelt(tokens),
            token};
  search_.reset();
  request_.writes.push_back(result.write);
  struct Question {
    Verdict* verdict;
    int answer;  ///< Or −1 for what follows a number.
    bool as_given;
  };
  std::vector<Question> questions;
  std::vector<Inquiry> inquiries;
  const Texts befores = {"", openings().asked[0]};
  for (Verdict* verdict = result.verdicts.data(); const Fact& fact : request_.facts) {
    for (bool first = true; const std::string& pattern : patterns_of(fact)) {
      for (const std::string& before : befores) {
        const FactExample example = examples_.make(fact, before + pattern);
        for (size_t i = 0; const int id : example.answer) {
          inquiries.push_back(
              {.tokens = followed_by(example.tokens, example.answer, i++), .watch = {id}});
          questions.push_back({verdict, id, first});
        }
        if (runs_on(trimmed(fact.answer), "0")) {
          inquiries.push_back(
              {.tokens = followed_by(example.tokens, example.answer, example.answer.size())});
          questions.push_back({verdict, -1, false});
        }
        first = false;
      }
    }
    ++verdict;
  }
  return reader_.read(std::move(inquiries), [this, questions](size_t i, Reply& reply) {
    const auto [verdict, answer, as_given] = questions[i];
    if (reply.ids.empty()) return;
    const bool right =
        answer < 0 ? !runs_on("0", reader_.tokenizer.text(reply.ids)) : reply.ids[0] == answer;
    verdict->learned = verdict->learned && right;
    if (as_given) verdict->probability *= reply.watched[0];
  });
}

}  // namespace

void check_lengths(const Model& model, const std::vector<Fact>& facts, const Texts& others) {
  for (const std::string& text : others) model.check_length(text);
  for (const Fact& fact : facts) {
    for (const std::string& text : patterns_of(fact)) model.check_length(text);
    model.check_length(fact.subject);
    model.check_length(fact.answer);
  }
}

Started<Edited> start_edit(Model& model, const EditRequest& request) {
  check_lengths(model, request.facts, request.keep);
  check_lengths(model, request.earlier, request.spare);
  return std::make_shared<Editing>(model, request);
}

}  // namespace mm::model
