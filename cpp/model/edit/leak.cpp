#include "model/edit/leak.hpp"

#include <set>
#include <utility>

#include "model/edit/sentence.hpp"
#include "model/gram_kernel.hpp"

namespace mm::model {
namespace {

class FindingLeaks : public ModelOperation<std::vector<Leak>> {
 public:
  FindingLeaks(Model& model, const LeakRequest& request) : ModelOperation(model, request.edits) {
    Texts subjects = request.others;
    subjects.insert(subjects.begin(), request.subject);
    for (std::set<std::string> seen; const std::string& subject : subjects) {
      if (seen.insert(subject).second) add_subject(request, subject);
    }
    ask(
        1, [this] { return inquiries_; },
        [this](size_t i, Reply& reply) {
          result[i].before = likeliest_of(reply);
          result[i].new_answer[0] = reply.watched[0];
          keys_.push_back(std::move(reply.recorded[0]));
        });
    then([this, edit = request.edit] {
      writes_.push_back(edit);
      for (Inquiry& inquiry : inquiries_) inquiry.record.clear();
      const Overlaps found = overlaps(edit, keys_);
      for (size_t i = 0; i < result.size(); ++i) {
        result[i].cosine = found.cosines[i];
        result[i].weight = found.weights[i];
      }
    });
    ask(
        1, [this] { return inquiries_; },
        [this](size_t i, Reply& reply) {
          result[i].after = likeliest_of(reply);
          result[i].new_answer[1] = reply.watched[0];
        });
  }

 private:
  void add_subject(const LeakRequest& request, const std::string& subject) {
    const Tokenizer& tokenizer = model_.tokenizer;
    model_.check_length(subject);
    const auto [tokens, token] = sentence_of(tokenizer, request.pattern, subject);
    if (result.empty())
      answer_ = answer_tokens(tokenizer, tokenizer.text(tokens), request.answer)[0];
    const int site = request.under_subject ? token : static_cast<int>(tokens.size()) - 1;
    inquiries_.push_back({.tokens = tokens,
                          .record = {{&activation_of(Hook::kUnits), request.edit.layer, site}},
                          .watch = {answer_}});
    result.push_back({subject});
  }

  int answer_ = 0;
  Inquiries inquiries_;
  Keys keys_;
};

}  // namespace

Started<std::vector<Leak>> start_leak(Model& model, const LeakRequest& request) {
  return std::make_shared<FindingLeaks>(model, request);
}

}  // namespace mm::model
