#include "model/value_search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>

#include "checks.hpp"
#include "model/row_kernel.hpp"

namespace mm::model {
namespace {

/// The longest step, as a share of the residual's length.
constexpr double kStride = 0.15;

/// Every activation is kept for the way back, at up to half a megabyte a token.
constexpr size_t kMostTapedTokens = 128;

/// Among more examples than this, a step passes over those that were met.
constexpr size_t kFewExamples = 64;

size_t length_of(const Example& example) { return example.tokens.size() + example.answer.size(); }

double square_of(const std::vector<float>& x) {
  return dot(x.data(), x.data(), static_cast<int>(x.size()));
}

}  // namespace

void check_example(const ModelConfig& config, const Example& example) {
  if (example.answer.empty()) throw std::invalid_argument("The answer is empty");
  const size_t most = std::min<size_t>(kMostTapedTokens, config.context);
  if (length_of(example) > most) {
    throw std::invalid_argument("The sentence and its answer have " +
                                std::to_string(length_of(example)) +
                                " tokens, and an edit takes at most " + std::to_string(most));
  }
  check_inquiry(config, {.tokens = example.tokens, .watch = example.answer});
  check_whole("token", example.token, 0, static_cast<double>(example.tokens.size()) - 1);
}

ValueSearch::ValueSearch(const Weights& weights, KvCache& cache, Goal goal)
    : weights_(weights),
      cache_(cache),
      goal_(std::move(goal)),
      padded_writes_(checked_writes(weights.config, goal_.writes)),
      outcomes_(goal_.examples.size()),
      due_(goal_.examples.size()) {
  check_whole("layer", goal_.layer, 0, weights.config.layers - 1);
  check_whole("steps", goal_.steps, 0, 1000);
  for (std::vector<float>& key : goal_.keys) key.resize(padded(weights.config.units));
  if (goal_.keys.empty()) goal_.keys.emplace_back();
  const std::vector<float> zeros(padded(weights.config.width));
  values_.assign(goal_.keys.size(), {zeros, zeros});
  for (Example& example : goal_.examples) example.values.resize(example.answer.size());
  std::iota(due_.begin(), due_.end(), 0);
  begin_forward();
}

const SearchState& ValueSearch::step() {
  if (forward_) {
    forward_->step();
    if (forward_->done()) begin_backward();
  } else if (backward_) {
    backward_->step();
    if (backward_->done()) gather();
  }
  return state_;
}

std::vector<float> ValueSearch::value(int index) const {
  const auto first = values_[index].numbers.begin();
  return {first, first + weights_.config.width};
}

Write ValueSearch::write() const {
  Write all = {.layer = goal_.layer, .key = {}, .value = {}};
  const auto take = [&](size_t i) {
    all.key.insert(all.key.end(), goal_.keys[i].begin(),
                   goal_.keys[i].begin() + weights_.config.units);
    all.value.insert(all.value.end(), values_[i].numbers.begin(),
                     values_[i].numbers.begin() + weights_.config.width);
  };
  for (size_t i = 0; i < values_.size(); ++i) {
    if (values_[i].moved) take(i);
  }
  if (all.key.empty()) take(0);
  return all;
}

void ValueSearch::begin_forward() {
  const bool filed = !goal_.keys[0].empty();
  std::vector<Inquiry> inquiries;
  first_ = end_;
  for (size_t tokens = 0; end_ < due_.size(); ++end_) {
    const Example& example = goal_.examples[due_[end_]];
    tokens += length_of(example);
    if (tokens > kMostTapedTokens && end_ > first_) break;
    inquiries.push_back(taped_inquiry(weights_.config, example, goal_.layer));
    if (filed) continue;
    inquiries.back().replace = {
        {{&activation_of(Hook::kMlp), goal_.layer, example.token}, value(0), 0, true}};
  }
  std::vector<Write> writes = goal_.writes;
  if (filed) writes.push_back(write());
  forward_.emplace(weights_, cache_, std::move(inquiries), writes);
}

void ValueSearch::begin_backward() {
  std::vector<Example> examples;
  for (size_t i = first_; i < end_; ++i) examples.push_back(goal_.examples[due_[i]]);
  backward_.emplace(weights_, padded_writes_, examples, goal_.layer, forward_->take_replies());
  forward_.reset();
  bool met = true;
  for (size_t i = first_; const Outcome& outcome : backward_->outcomes()) {
    goal_.examples[due_[i]].leads = outcome.leads;
    outcomes_[due_[i++]] = outcome;
    met = met && outcome.met;
  }
  if (met || std::cmp_greater_equal(state_.probabilities.size(), goal_.steps)) end_examples();
}

void ValueSearch::gather() {
  for (int i = 0; const Outcome& outcome : backward_->outcomes()) {
    const std::vector<int>& served = goal_.examples[due_[first_ + i]].values;
    std::set<int> wanting;
    for (size_t token = 0; token < served.size(); ++token) {
      if (outcome.wanted[token] > 0) wanting.insert(served[token]);
      values_[served[token]].squared_gains += outcome.wanted[token] * outcome.wanted[token];
    }
    for (const int index : wanting) {
      Value& value = values_[index];
      backward_->add_gradient(i, goal_.keys[index], value.gradient);
      if (value.longest == 0) value.longest = backward_->residual_norm(i);
    }
    ++i;
  }
  end_examples();
}

void ValueSearch::end_examples() {
  backward_.reset();
  // Most searches end within a few steps, so each is given a share of what is left.
  const double share = static_cast<double>(end_) / static_cast<double>(due_.size());
  state_.progress = 1 - std::pow(0.7, static_cast<double>(state_.probabilities.size()) + share);
  if (end_ < due_.size()) return begin_forward();

  std::vector<int> unmet;
  double least = 1;
  for (int i = 0; const Outcome& outcome : outcomes_) {
    least = std::min(least, outcome.probability);
    if (!outcome.met) unmet.push_back(i);
    ++i;
  }
  state_.probabilities.push_back(least);
  const bool all_read = due_.size() == outcomes_.size();
  if (std::cmp_greater(state_.probabilities.size(), goal_.steps) ||
      (unmet.empty() ? all_read : !descend())) {
    state_.done = true;
    state_.progress = 1;
    return;
  }
  due_ = unmet;
  if (unmet.empty() || outcomes_.size() <= kFewExamples) {
    due_.resize(outcomes_.size());
    std::iota(due_.begin(), due_.end(), 0);
  }
  end_ = 0;
  begin_forward();
}

bool ValueSearch::descend() {
  bool moved = false;
  for (Value& value : values_) {
    const double norm = std::sqrt(square_of(value.gradient));
    const double gains = std::exchange(value.squared_gains, 0);
    if (norm == 0) continue;
    const double length = std::min(gains / norm, kStride * value.longest);
    add_scaled(static_cast<float>(-length / norm), value.gradient.data(),
               static_cast<int>(value.gradient.size()), value.numbers.data());
    std::fill(value.gradient.begin(), value.gradient.end(), 0);
    const auto excess = static_cast<float>(std::sqrt(square_of(value.numbers)) / value.longest);
    for (float& number : value.numbers) number /= std::max(1.0F, excess);
    moved = value.moved = true;
  }
  return moved;
}

}  // namespace mm::model
