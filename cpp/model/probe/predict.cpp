#include "model/probe/predict.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace mm::model {
namespace {

struct ReadingBatch : ModelOperation<std::vector<Reply>> {
  ReadingBatch(Model& model, const ReadRequest& request) : ModelOperation(model, request.edits) {
    ask(
        1, [inquiries = request.inquiries]() mutable { return std::move(inquiries); },
        [this](size_t /*index*/, Reply& reply) { result.push_back(std::move(reply)); });
  }
};

struct Predicting : ModelOperation<Prediction> {
  Predicting(Model& model, const PredictRequest& request) : ModelOperation(model, request.edits) {
    Inquiry inquiry = silenced(model.encode(request.prompt), request.silence);
    inquiry.top = request.top;
    inquiry.shares = request.shares;
    if (request.shares) result.tokens = spelt(inquiry.tokens);
    ask(
        1, [inquiry] { return Inquiries{inquiry}; },
        [this](size_t /*index*/, Reply& reply) {
          result.next = candidates_of(reply);
          result.attention = std::move(reply.attention_shares);
          result.mlp = std::move(reply.mlp_shares);
        });
  }
};

class Completing : public ModelOperation<std::string> {
 public:
  Completing(Model& model, const CompleteRequest& request)
      : ModelOperation(model, request.edits),
        tokens_(model.encode(request.prompt)),
        wanted_(request.tokens) {
    expect(wanted_);
    read_next();
    then([this] { result = model_.tokenizer.text(added_); });
  }

 private:
  void read_next() {
    ask(
        0, [this] { return Inquiries{{.tokens = tokens_}}; },
        [this](size_t /*index*/, Reply& reply) {
          const Tokens& ends = model_.end_tokens;
          if (wanted_ == 0 || std::find(ends.begin(), ends.end(), reply.ids[0]) != ends.end())
            return;
          add_token(reply.ids[0]);
          if (std::cmp_less(added_.size(), wanted_) &&
              std::cmp_less_equal(tokens_.size(), config_.context))
            read_next();
        });
  }

  void add_token(int id) {
    tokens_.push_back(id);
    added_.push_back(id);
    result = model_.tokenizer.text(added_);
    // Half a character is not shown until its other half comes.
    constexpr std::string_view kPartial = "\uFFFD";
    while (result.ends_with(kPartial)) result.resize(result.size() - kPartial.size());
    count_done(1);
    publish();
  }

  Tokens tokens_;
  Tokens added_;
  int wanted_;
};

}  // namespace

Inquiry silenced(const Tokens& tokens, std::span<const Unit> units) {
  Inquiry inquiry = {.tokens = tokens};
  const auto last = static_cast<int>(tokens.size()) - 1;
  for (const auto [layer, unit] : units) {
    inquiry.replace.push_back({{&activation_of(Hook::kUnits), layer, last}, {0}, unit});
  }
  return inquiry;
}

Started<std::vector<Reply>> start_read(Model& model, const ReadRequest& request) {
  return std::make_shared<ReadingBatch>(model, request);
}

Started<Prediction> start_predict(Model& model, const PredictRequest& request) {
  return std::make_shared<Predicting>(model, request);
}

Started<std::string> start_complete(Model& model, const CompleteRequest& request) {
  return std::make_shared<Completing>(model, request);
}

}  // namespace mm::model
