#include "model/probe/lens.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/forward.hpp"
#include "model/row_kernel.hpp"

namespace mm::model {
namespace {

/// Every layer's residual is held for each, and scoring them costs eight times the reading.
constexpr size_t kMostLensTokens = 512;
/// A million guesses take some 100 MB in JavaScript.
constexpr double kMostGuesses = 1e6;
constexpr size_t kResidualsPerStep = 16;

class Lensing : public ModelOperation<Lens> {
 public:
  Lensing(Model& model, const LensRequest& request) : ModelOperation(model) {
    const Tokens tokens = model.encode(request.prompt);
    looked_at_ = request.answer ? 1 : tokens.size();
    if (looked_at_ > kMostLensTokens) {
      throw std::invalid_argument("The prompt has " + std::to_string(tokens.size()) +
                                  " tokens, and the lens takes at most " +
                                  std::to_string(kMostLensTokens));
    }
    const auto count = static_cast<double>(looked_at_) * config_.layers;
    check_whole("top", request.top, 1, std::floor(kMostGuesses / count));
    wanted_ = {.tokens = tokens, .top = request.top};
    if (request.answer) wanted_.watch = {*request.answer};
    check_inquiry(config_, wanted_);
    result.tokens = spelt(tokens);
    result.guesses.resize(config_.layers);

    Inquiry inquiry = {.tokens = tokens, .top = 0};
    for (int layer = 0; layer < config_.layers; ++layer) {
      for (size_t token = tokens.size() - looked_at_; token < tokens.size(); ++token)
        inquiry.record.push_back({&activation_of(Hook::kResidual), layer, static_cast<int>(token)});
    }
    ask(
        static_cast<double>(tokens.size()), [inquiry] { return Inquiries{inquiry}; },
        [this](size_t /*index*/, Reply& reply) { residuals_ = std::move(reply.recorded); });
    loop(count / 4, [this] { return [this] { return score_some(); }; });
  }

 private:
  double score_some() {
    const auto count = static_cast<int>(std::min(kResidualsPerStep, residuals_.size() - scored_));
    Rows residuals(config_.width, count);
    for (int row = 0; row < count; ++row)
      std::copy_n(residuals_[scored_ + row].begin(), config_.width, residuals[row]);
    Rows logits(config_.vocabulary);
    unembed_residuals(model_.weights, residuals, logits);
    for (int row = 0; row < count; ++row) {
      Reply reply;
      rank_tokens(logits[row], config_.vocabulary, wanted_, reply);
      result.guesses[scored_++ / looked_at_].push_back(candidates_of(reply));
      result.answer.insert(result.answer.end(), reply.watched.begin(), reply.watched.end());
    }
    return static_cast<double>(scored_) / static_cast<double>(residuals_.size());
  }

  Inquiry wanted_;
  size_t looked_at_;
  std::vector<std::vector<float>> residuals_;
  size_t scored_ = 0;
};

}  // namespace

Started<Lens> start_lens(Model& model, const LensRequest& request) {
  return std::make_shared<Lensing>(model, request);
}

}  // namespace mm::model
