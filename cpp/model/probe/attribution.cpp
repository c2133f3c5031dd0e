#include "model/probe/attribution.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "checks.hpp"
#include "model/row_kernel.hpp"

namespace mm::model {
namespace {

struct Attributing : ModelOperation<Attribution> {
  Attributing(Model& model, const UnitsRequest& request) : ModelOperation(model) {
    Inquiry inquiry = {.tokens = model.encode(request.prompt)};
    const auto last = static_cast<int>(inquiry.tokens.size()) - 1;
    for (int layer = 0; layer < config_.layers; ++layer) {
      inquiry.record.push_back({&activation_of(Hook::kUnits), layer, last});
    }
    inquiry.record.push_back({&activation_of(Hook::kResidual), config_.layers - 1, last});
    if (request.answer) inquiry.watch = {*request.answer};
    result.tokens = spelt(inquiry.tokens);
    ask(
        1, [inquiry] { return Inquiries{inquiry}; },
        [this, request](size_t /*index*/, Reply& reply) {
          attribute(
              reply, request.top,
              request.answer ? Candidate{*request.answer, reply.watched[0]} : likeliest_of(reply));
        });
  }

  void attribute(Reply& reply, int top, const Candidate& answer) {
    const std::vector<float> residual = std::move(reply.recorded.back());
    reply.recorded.pop_back();
    const Contributions found =
        contributions(model_.weights, reply.recorded, residual, answer.id, top);
    result = {result.tokens, answer, {}, found.each, found.total, found.logit};
    for (const int place : found.strongest) {
      const Unit one = {place / config_.units, place % config_.units};
      result.strongest.push_back({one, found.each[place], reply.recorded[one.layer][one.unit]});
    }
  }
};

struct FindingPromoted : ModelOperation<std::vector<Promoted>> {
  FindingPromoted(Model& model, const PromotedRequest& request) : ModelOperation(model) {
    expect(static_cast<double>(request.units.size()));
    each(static_cast<int>(request.units.size()), [this, request](int i) {
      const ContributingUnit& one = request.units[i];
      const TopTokens found = top_tokens(model_.weights, one.layer, one.unit, one.activation < 0,
                                         request.answer, request.top);
      result.push_back({spelt(found.ids), found.ahead + 1});
      count_done(1);
    });
  }
};

struct Ablating : ModelOperation<std::vector<std::vector<Ablated>>> {
  Ablating(Model& model, const AblationRequest& request) : ModelOperation(model) {
    for (const std::string& prompt : request.prompts)
      plain.push_back({.tokens = model.encode(prompt)});
    result.resize(plain.size());
    const size_t trials = request.counts.size();
    // A trial runs only its prompt's last token.
    ask(
        4, [this] { return plain; },
        [this](size_t /*index*/, Reply& reply) { answers.push_back(reply.ids[0]); });
    ask(
        static_cast<double>(trials), [this, request] { return ablated(request); },
        [this, trials](size_t i, Reply& reply) {
          result[i / trials].push_back({reply.watched[0], likeliest_of(reply)});
        });
  }

  [[nodiscard]] Inquiries ablated(const AblationRequest& request) const {
    Inquiries inquiries;
    for (size_t i = 0; i < plain.size(); ++i) {
      for (const int count : request.counts) {
        const auto units =
            std::span(request.units).first(std::min<size_t>(count, request.units.size()));
        inquiries.emplace_back(silenced(plain[i].tokens, units)).watch = {
            i == 0 ? request.answer.value_or(answers[0]) : answers[i]};
      }
    }
    return inquiries;
  }

  Inquiries plain;
  Tokens answers;
};

}  // namespace

Contributions contributions(const Weights& weights, const std::vector<std::vector<float>>& units,
                            const std::vector<float>& residual, int answer, int top) {
  const ModelConfig& config = weights.config;
  check_whole("answer", answer, 0, config.vocabulary - 1);
  check_whole("top", top, 1, config.layers * config.units);

  Rows logits(config.vocabulary, 1);
  std::fill_n(logits[0], config.vocabulary, -1.0F / static_cast<float>(config.vocabulary));
  Rows direction(config.width, 1);
  weights.unembedding().read_row(answer, direction[0]);
  weights.unembedding().apply_transposed(logits, direction);
  Rows last(config.width, 1);
  std::copy(residual.begin(), residual.end(), last[0]);
  const double scale = weights.final_norm.scale_for(last[0]);
  weights.final_norm.forward(last[0], last[0]);

  Contributions found;
  found.logit = std::inner_product(last[0], last[0] + config.width, direction[0], 0.0);
  weights.final_norm.carry_back(direction[0]);
  for (int layer = 0; layer < config.layers; ++layer) {
    Rows effects(config.units, 1);
    weights.layers[layer].down.backward(direction, effects);
    for (int unit = 0; const float activation : units[layer]) {
      found.total += found.each.emplace_back(scale * activation * effects[0][unit++]);
    }
  }
  if (!std::isfinite(found.total)) overflowed();
  found.strongest = highest(found.each.data(), static_cast<int>(found.each.size()), top);
  return found;
}

TopTokens top_tokens(const Weights& weights, int layer, int unit, bool negative, int answer,
                     int top) {
  const ModelConfig& config = weights.config;
  check_whole("answer", answer, 0, config.vocabulary - 1);
  check_whole("layer", layer, 0, config.layers - 1);
  check_whole("unit", unit, 0, config.units - 1);
  check_whole("top", top, 1, config.vocabulary);
  Rows firing(config.units, 1);
  firing[0][unit] = negative ? -1 : 1;
  Rows value = weights.layers[layer].down.matrix.times(firing);
  weights.final_norm.carry_forward(value[0]);
  const Rows logits = weights.unembedding().times(value);
  const auto ahead = std::count_if(logits[0], logits[0] + config.vocabulary,
                                   [&](float logit) { return logit > logits[0][answer]; });
  return {highest(logits[0], config.vocabulary, top), static_cast<int>(ahead)};
}

Started<Attribution> start_attribution(Model& model, const UnitsRequest& request) {
  return std::make_shared<Attributing>(model, request);
}

Started<std::vector<Promoted>> start_promoted(Model& model, const PromotedRequest& request) {
  return std::make_shared<FindingPromoted>(model, request);
}

Started<std::vector<std::vector<Ablated>>> start_ablation(Model& model,
                                                          const AblationRequest& request) {
  return std::make_shared<Ablating>(model, request);
}

}  // namespace mm::model
