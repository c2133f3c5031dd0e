#include "model/edit/duals.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/edit/phrases.hpp"
#include "model/inquiry.hpp"

namespace mm::model {
namespace {

/// Each batch of this size takes some 20 ms.
constexpr size_t kKeysAtOnce = 64;
constexpr size_t kDualsAtOnce = 16;

void add_to(std::vector<float>& sum, const std::vector<float>& key, double weight) {
  sum.resize(key.size());
  for (size_t i = 0; i < key.size(); ++i) sum[i] += static_cast<float>(weight * key[i]);
}

/// In a few layers the keys of first tokens are so long that any overlap would wreck every prompt.
constexpr double kFirstTokens = 0.05;
/// The outer product's ridge is as large as a key, so this must be far larger.
constexpr double kFirstTokensOfOuterProduct = 100;
/// The outer product needs no more texts than this, and only their starts.
constexpr size_t kShortTexts = 8;

}  // namespace

void Moments::add(std::vector<float> key, double weight) {
  const auto root = static_cast<float>(std::sqrt(weight));
  for (float& number : key) number *= root;
  waiting_.push_back(std::move(key));
}

bool Moments::busy() const { return waiting_.size() >= kKeysAtOnce; }

bool Moments::catch_up() {
  FloatMatrix keys(std::min(kKeysAtOnce, waiting_.size()), dim_);
  for (int row = 0; row < keys.rows(); ++row) {
    std::copy_n(waiting_.back().begin(), dim_, &keys(row, 0));
    waiting_.pop_back();
  }
  if (keys.rows() > 0) gram_.add_keys(keys);
  return waiting_.empty();
}

Duals::Duals(Moments kept, int rank)
    : moments_(std::move(kept)), rows_(rank), scales_(rank), counts_(rank) {}

void Duals::aim(int row, const std::vector<float>& key, double weight) {
  add_to(rows_[row], key, weight);
}

void Duals::scale_by(int row, const std::vector<float>& key) {
  add_to(scales_[row], key, 1);
  ++counts_[row];
}

double Duals::solve() {
  if (!factorised_) {
    factorised_ = moments_.catch_up() && moments_.gram().factorise_strip();
    return 0;
  }
  const int dim = moments_.gram().dim();
  Matrix sums(std::min(kDualsAtOnce, rows_.size() - solved_), dim);
  for (int i = 0; i < sums.rows(); ++i) {
    rows_[solved_ + i].resize(dim);
    std::copy_n(rows_[solved_ + i].begin(), dim, &sums(i, 0));
  }
  const Matrix found = moments_.gram().solve(sums);
  for (int i = 0; i < found.rows(); ++i, ++solved_) {
    std::vector<float>& dual = rows_[solved_];
    std::copy_n(&found(i, 0), dim, dual.begin());
    scales_[solved_].resize(dim);
    const double total = dot_in_doubles(dual, scales_[solved_]);
    if (!std::isfinite(total)) overflowed();
    for (float& number : dual)
      number = total > 0 ? static_cast<float>(number * (counts_[solved_] / total)) : 0;
  }
  return static_cast<double>(solved_) / static_cast<double>(rows_.size());
}

Inquiry key_inquiry(Tokens tokens, int layer, int first) {
  Inquiry inquiry = {.tokens = std::move(tokens), .top = 0};
  for (int token = first; std::cmp_less(token, inquiry.tokens.size()); ++token)
    inquiry.record.push_back({&activation_of(Hook::kUnits), layer, token});
  return inquiry;
}

Loop with_moments(Loop reading, Moments& moments) {
  return [reading = std::move(reading), &moments, share = 0.0]() mutable {
    if (share < 1 && !moments.busy()) return std::min(share = reading(), 0.999);
    return moments.catch_up() && share == 1 ? 1 : std::min(share, 0.999);
  };
}

void add_background(Operation& operation, const Reader& reader, std::optional<Background>& latest,
                    Background& into) {
  if (latest && latest->layer == into.layer && !into.outer_product) {
    into = *latest;
    return;
  }
  const ModelConfig& config = reader.weights.config;
  std::vector<Inquiry> inquiries;
  double keys = 0;
  for (const std::string& text : ordinary_text()) {
    if (into.outer_product && inquiries.size() == kShortTexts) break;
    Tokens tokens = reader.tokenizer.encode(text);
    tokens.resize(std::min<size_t>(tokens.size(), into.outer_product ? 4 : config.context));
    keys += static_cast<double>(tokens.size()) - 1;
    inquiries.push_back(key_inquiry(tokens, into.layer, 0));
  }
  const auto texts = static_cast<double>(inquiries.size());
  const auto take = [=, &into](size_t /*index*/, Reply& reply) {
    for (bool first = true; std::vector<float>& key : reply.recorded) {
      if (std::exchange(first, false)) {
        into.moments.add(std::move(key),
                         (into.outer_product ? kFirstTokensOfOuterProduct : kFirstTokens) / texts);
        continue;
      }
      into.square += dot_in_doubles(key, key) / keys;
      if (!into.outer_product) into.moments.add(std::move(key), 1 / keys);
    }
  };
  operation.loop(keys * (into.layer + 4) / config.layers, [=, &into] {
    static const std::vector<Write> none;
    const Reader unedited = {reader.weights, reader.cache, reader.tokenizer, none};
    return with_moments(unedited.read(inquiries, take), into.moments);
  });
  operation.then([&latest, &into] {
    if (!into.outer_product) latest = into;
  });
}

}  // namespace mm::model
