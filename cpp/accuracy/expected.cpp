#include "accuracy/expected.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "checks.hpp"
#include "limits.hpp"
#include "stores/sharpness.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

constexpr int kWidestSizing = 1 << 20;
constexpr double kMostExpectedMemories = 0x1p50;

// A memory counts as lost once its signal has fallen by e this many times.
constexpr double kFadingSpans = 12;
constexpr int kAgesAveraged = 48;
constexpr double kSpent = 1e-4;

double rule_accuracy(const Writing& rule, const Filling& filling, const DecodingOdds& odds) {
  const double wiping = rule.wiped() / filling.dim;
  const double horizon = std::ceil(kFadingSpans / (wiping + (1 - rule.decay)));
  const double span = std::min(filling.memories, horizon);
  const auto at = [&](double age) { return odds.accuracy(moments_at_age(filling, rule, age)); };

  const int ages = static_cast<int>(std::min<double>(kAgesAveraged, std::floor(span)));
  double right = 0;
  double share = 1;
  for (int i = 0; i < ages; ++i) {
    // Once a memory is no better than a guess, neither is any older one.
    if (share > odds.guess() + kSpent) share = at(((i + 0.5) * span / ages) - 0.5);
    right += share * span / ages;
  }
  if (span < filling.memories) right += at(filling.memories - 1) * (filling.memories - span);
  return std::min(1.0, right / filling.memories);
}

/// A checked test, with keys of one width.
class Sitting {
 public:
  Sitting(const RecallTest& test, int dim)
      : test_(&test),
        dim_(dim),
        value_dim_(test.value_dim ? kValueDimLimit.whole(*test.value_dim) : dim),
        sharpness_(resolve_sharpness(
            test.sharpness.value_or(std::min(std::sqrt(dim), kSharpnessLimit.max)), dim)),
        odds_(kVocabularyLimit.whole(test.vocabulary), value_dim_) {
    kDecayLimit.above(test.decay);
    kWriteStrengthLimit.within(test.write_strength);
    if (!(test.accuracy > 0 && test.accuracy < 1)) {
      refuse("accuracy", "a share above 0 and below 1", test.accuracy);
    }
  }

  [[nodiscard]] double accuracy(double memories) const {
    return expected_accuracy(*test_->store, {dim_, memories}, sharpness_,
                             {test_->decay, test_->write_strength}, odds_);
  }
  [[nodiscard]] bool passes(double memories) const { return accuracy(memories) >= test_->accuracy; }
  [[nodiscard]] double sharpness() const { return sharpness_; }
  [[nodiscard]] int value_dim() const { return value_dim_; }

 private:
  const RecallTest* test_;
  int dim_;
  int value_dim_;
  double sharpness_;
  DecodingOdds odds_;
};

/// The first whole number from `least` to `most` for which `holds`, given that it then goes on
/// holding. It may overshoot by the share `slack`.
template <typename Holds>
std::optional<double> first_where(double least, double most, Holds holds, double slack = 0) {
  double below = least - 1;
  double found = least;
  while (!holds(found)) {
    if (found == most) return std::nullopt;
    below = found;
    found = std::min(4 * found, most);
  }
  while (found - below > std::max(1.0, slack * below)) {
    const double middle = std::floor((below + found) / 2);
    (holds(middle) ? found : below) = middle;
  }
  return found;
}

double ratio_capacity(const RecallTest& test, int dim, double sharpness) {
  const Scheme& scheme = *test.store;
  const Store& store = *scheme.store;
  if (!store.gated()) return Theory(store, dim, sharpness).capacity().value_or(0);
  if (scheme.rule == nullptr) {
    // Theory's own quadrature is too coarse for the widest of these keys.
    return std::round(1 + (1 / gated_moments({dim, 2}, store.gate, sharpness).others[1]));
  }
  const Writing rule = scheme.rule->with({test.decay, test.write_strength});
  const auto full = first_where(1, kMemoriesLimit.max, [&](double memories) {
    const int queries = static_cast<int>(std::min<double>(memories, kAgesAveraged));
    return expected_rule_ratio(rule, {dim, memories}, queries) >= 1;
  });
  return full.value_or(kMemoriesLimit.max);
}

}  // namespace

double expected_accuracy(const Scheme& scheme, const Filling& filling, double sharpness,
                         const RuleSetting& setting, const DecodingOdds& odds) {
  if (scheme.rule != nullptr) return rule_accuracy(scheme.rule->with(setting), filling, odds);
  const Store& store = *scheme.store;
  if (!store.gated()) return odds.accuracy(least_squares_moments(filling));
  if (store.linear) return odds.accuracy(gated_moments(filling, store.gate, sharpness));
  double wrong = 0;
  for (const auto& [share, read] : gated_outcomes(filling, store.gate, sharpness)) {
    wrong += share * (1 - odds.accuracy(read));
  }
  return std::max(0.0, 1 - wrong);
}

double expected_rule_ratio(const Writing& rule, const Filling& filling, int queries) {
  double signal = 0;
  double interference = 0;
  for (int query = 0; query < queries; ++query) {
    const int age = age_of_query(query, queries, static_cast<int>(filling.memories));
    const ReadMoments read = moments_at_age(filling, rule, age);
    signal += (read.signal * read.signal) + read.signal_variance;
    interference += read.others[1];
  }
  return interference == 0 ? 0 : finite_exp((std::log(interference) - std::log(signal)) / 2);
}

std::optional<Sizing> required_size(const RecallTest& test, double memories) {
  kMemoriesLimit.whole(memories);
  const auto found = first_where(kDimLimit.min, kWidestSizing, [&](double dim) {
    return Sitting(test, static_cast<int>(dim)).passes(memories);
  });
  if (!found) return std::nullopt;
  const auto dim = static_cast<int>(*found);
  const Sitting sitting(test, dim);
  return Sizing{dim, sitting.value_dim(),
                test.store->store->numbers_kept(dim, sitting.value_dim(), memories),
                sitting.accuracy(memories)};
}

std::optional<RuleSetting> best_rule_setting(const Scheme* store, const Filling& filling,
                                             const DecodingOptions& decoding) {
  if (store->rule == nullptr) return std::nullopt;
  check_range("dim", filling.dim, kDimLimit.min, kWidestSizing);
  const int ages = std::min(kMemoriesLimit.whole(filling.memories), kAgesAveraged);
  const DecodingOdds odds(kVocabularyLimit.whole(decoding.vocabulary.value_or(2)),
                          static_cast<int>(decoding.value_dim.value_or(filling.dim)));
  return best_setting(*store->rule, filling.dim, filling.memories, [&](const Writing& rule) {
    return decoding.vocabulary ? rule_accuracy(rule, filling, odds)
                               : -expected_rule_ratio(rule, filling, ages);
  });
}

std::optional<RuleSetting> narrowest_setting(RecallTest test, double memories) {
  if (test.store->rule == nullptr) return std::nullopt;
  // A rule that hardly forgets is plain addition, so the best width is no more than that one's.
  // There, the setting that is right most often is the one that could give up most width.
  test.decay = 1;
  test.write_strength = kWriteStrengthLimit.min;
  const std::optional<Sizing> added = required_size(test, memories);
  if (!added) return std::nullopt;
  return best_rule_setting(test.store, {added->dim, memories}, {test.vocabulary, test.value_dim});
}

WidthCapacity accuracy_capacity(const RecallTest& test, int dim, double slack) {
  check_range("dim", dim, kDimLimit.min, kWidestSizing);
  const Sitting sitting(test, dim);
  const auto fails = [&](double memories) { return !sitting.passes(memories); };
  // Most capacities exceed the width, and starting there saves half the search.
  const double least = fails(dim) ? 1 : dim + 1;
  const double capacity =
      first_where(least, kMostExpectedMemories, fails, slack).value_or(kMostExpectedMemories) - 1;
  return {dim, test.store->store->numbers_kept(dim, sitting.value_dim(), capacity), capacity,
          ratio_capacity(test, dim, sitting.sharpness())};
}

std::vector<double> expected_accuracies(const RecallTest& test, int dim,
                                        const std::vector<double>& memories) {
  const Sitting sitting(test, kDimLimit.whole(dim));
  std::vector<double> accuracies;
  for (const double count : memories) {
    accuracies.push_back(sitting.accuracy(kMemoriesLimit.within(count)));
  }
  return accuracies;
}

std::optional<double> accuracy_crossing(const std::vector<double>& memories,
                                        const std::vector<double>& accuracies, double accuracy) {
  check_count("the number of accuracies", accuracies.size(), memories.size());
  const auto below = std::find_if(accuracies.begin(), accuracies.end(),
                                  [&](double measured) { return measured < accuracy; });
  if (below == accuracies.begin() || below == accuracies.end()) return std::nullopt;
  const auto i = static_cast<size_t>(below - accuracies.begin());
  const double along = (accuracies[i - 1] - accuracy) / (accuracies[i - 1] - accuracies[i]);
  return memories[i - 1] * std::pow(memories[i] / memories[i - 1], along);
}

}  // namespace mm
