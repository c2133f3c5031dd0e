// How often a store should be right, and so how wide it must be and how much it holds.
#pragma once

#include <optional>
#include <vector>

#include "accuracy/moments.hpp"
#include "accuracy/plan.hpp"

namespace mm {

/// Averaged over all ages under a write rule. Least squares needs an exact query.
double expected_accuracy(const Scheme& scheme, const Filling& filling, double sharpness,
                         const RuleSetting& setting, const DecodingOdds& odds);

/// A rule's ratio, pooled over the ages that so many queries aim at.
double expected_rule_ratio(const Writing& rule, const Filling& filling, int queries);

/// A test of recall, on random keys with exact queries.
struct RecallTest {
  const Scheme* store = nullptr;
  /// How many words the values are drawn from, 2 to 2²⁰.
  double vocabulary = 0;
  /// The share of reads that must be right, above 0 and below 1.
  double accuracy = 0;
  /// The values' dimension, 2 to 4,096. The default is the keys'.
  std::optional<double> value_dim{};
  /// For softmax and the truncated exponentials. The default is √dim.
  std::optional<double> sharpness{};
  /// What each write leaves of the matrix, for "decay" and "gated-delta". The default is 0.95.
  double decay = kDefaultDecay;
  /// The share of its correction that a write makes, for "delta" and "gated-delta". The default
  /// is 1.
  double write_strength = 1;
};

struct Sizing {
  int dim;
  int value_dim;
  double numbers;  ///< All that the store keeps.
  double expected_accuracy;
};

/// The narrowest keys that pass with so many memories, or nothing if 2²⁰ dimensions do not.
std::optional<Sizing> required_size(const RecallTest& test, double memories);

/// The setting with which theory expects a rule to be right most often or, without a vocabulary, to
/// have the lowest ratio. Null for a store.
std::optional<RuleSetting> best_rule_setting(const Scheme* store, const Filling& filling,
                                             const DecodingOptions& decoding);

/// The setting with which a rule passes at the narrowest width. Null for a store.
std::optional<RuleSetting> narrowest_setting(RecallTest test, double memories);

/// What a store of one width holds, by the test and by the ratio.
struct WidthCapacity {
  int dim;
  double numbers;   ///< All that it keeps when it is full by the test.
  double capacity;  ///< The most memories with which it passes.
  double ratio_capacity;
};

/// `slack` is the share by which the capacity may be too high, which makes it quicker to find.
WidthCapacity accuracy_capacity(const RecallTest& test, int dim, double slack = 0);

/// The expected accuracy at each of `memories`, which need not be whole.
std::vector<double> expected_accuracies(const RecallTest& test, int dim,
                                        const std::vector<double>& memories);

/// Where a measured curve first falls below `accuracy`, if it starts above and does.
std::optional<double> accuracy_crossing(const std::vector<double>& memories,
                                        const std::vector<double>& accuracies, double accuracy);

}  // namespace mm
