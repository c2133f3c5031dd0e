// From a sweep's options to its points, and what theory expects of them.
#include "sweep/sweep.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>
#include <vector>

#include "sweep/plan.hpp"
#include "sweep/reading.hpp"
#include "sweep/weights.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

SweepOptions sweep_of(const char* store, const std::vector<double>& memories = {}) {
  return {.stores = {&find_store(store)}, .dim = 16, .memories = memories};
}

TEST(Sharpness, IsRootDimEverywhereUnlessGiven) {
  EXPECT_EQ(plan_sweep(sweep_of("softmax", {10})).targets[0].sharpness, 4);
  EXPECT_EQ(expected_curves(sweep_of("softmax", {10}))[0].sharpness[0], 4);
  EXPECT_EQ(default_sharpness_by_dim().at(16), 4);
  EXPECT_EQ(default_sharpness_by_dim().at(256), 16);
  EXPECT_EQ(resolve_sharpness(0.5, 16), 0.5);
  EXPECT_THROW(resolve_sharpness(NAN, 16), std::invalid_argument);
}

TEST(SweepOptions, AreEachHeldToTheirLimit) {
  for (double SweepOptions::* option :
       {&SweepOptions::dim, &SweepOptions::queries, &SweepOptions::trials,
        &SweepOptions::reference_length, &SweepOptions::query_similarity, &SweepOptions::key_skew,
        &SweepOptions::shared_value}) {
    for (const double bad : {-1.0, 1e300, static_cast<double>(NAN)}) {
      SweepOptions options = sweep_of("relu", {10});
      options.*option = bad;
      EXPECT_THROW(plan_sweep(options), std::invalid_argument) << bad;
    }
  }
  EXPECT_THROW(plan_sweep(sweep_of("relu", {2.5})), std::invalid_argument);
  EXPECT_THROW(plan_sweep(sweep_of("relu")), std::invalid_argument);
}

TEST(Plan, StreamsLeastSquaresOnlyWellPastTheDimension) {
  const Plan plan = plan_sweep(sweep_of("least-squares", {16, 5000}));
  EXPECT_FALSE(is_streamed(plan.targets[0], 16));
  EXPECT_TRUE(is_streamed(plan.targets[1], 16));
  EXPECT_EQ(plan.steps.back().end, 5000);
}

TEST(Expected, TheOuterProductHoldsOneMoreThanItsDimension) {
  const Capacity found = expected_capacities(sweep_of("outer-product"))[0];
  EXPECT_NEAR(found.capacity.value(), 17, 1e-9);
  EXPECT_EQ(found.rule_of_thumb, 16);
  const ExpectedCurve curve = expected_curves(sweep_of("outer-product", {1, 2.5, 65}))[0];
  EXPECT_EQ(curve.ratios[0], 0);
  EXPECT_NEAR(curve.read_errors[1].value(), 1.5 / 16, 1e-9);
  EXPECT_NEAR(curve.ratios[2].value(), 2, 1e-9);
}

TEST(Expected, ARuleGivesEachPointItsOwnTheory) {
  SweepOptions ruled = sweep_of("softmax", {32, 1024, 1024 * 1024});
  ruled.sharpness_rule = &find_sharpness_rule("log");
  const ExpectedCurve curve = expected_curves(ruled)[0];
  for (int i = 0; i < 3; ++i) {
    SweepOptions fixed = sweep_of("softmax", {ruled.memories[i]});
    fixed.sharpness = 2 << i;
    EXPECT_NEAR(curve.sharpness[i], 2 << i, 1e-12);
    EXPECT_NEAR(curve.ratios[i].value() / expected_curves(fixed)[0].ratios[0].value(), 1, 1e-9);
    EXPECT_FALSE(curve.read_errors[i]);
  }
}

TEST(Expected, SkewedKeysHaveNoTheory) {
  SweepOptions options = sweep_of("outer-product", {10});
  options.key_skew = 1;
  EXPECT_FALSE(expected_curves(options)[0].ratios[0]);
  EXPECT_FALSE(expected_curves(options)[0].read_errors[0]);
}

TEST(Trials, PoolInSquaresAndOnlyTheFirstIsShownAlone) {
  const mm::Setup setup = {.dim = 16, .queries = 8};
  const Target target = {&find_store("outer-product"), 40, 0};
  const auto read = [&](int trial) {
    return read_targets(setup, trial, {{target, sum_keys(setup, trial, 0, {target})[0]}})[0];
  };
  const TargetReading first = read(0);
  const TargetReading second = read(1);
  EXPECT_FALSE(second.point);
  const std::vector<Point> points =
      pool_trials(setup, {{target, {second.reading}}, {target, {first.reading, second.reading}}});
  EXPECT_EQ(points[1].memories, 40);
  EXPECT_NEAR(points[1].ratio,
              std::hypot(first.point.value().ratio, points[0].ratio) / std::sqrt(2), 1e-12);
}

TEST(RecallSummary, WithTwoMemoriesTheLeakIsTheRatioAndTakesTheRestOfTheWeight) {
  mm::Setup setup = {.dim = 16, .queries = 2};
  const Target target = {&find_store("outer-product"), 2, 0};
  const Sums sums = sum_keys(setup, 0, 0, {target})[0];
  const double leak = recall_ranges(setup, target, 0, 2, {}).magnitude;
  const RecallSummary summary = summarise_recall(setup, target, sums, 1 + leak);
  EXPECT_NEAR(summary.this_ratio, leak, 1e-6);
  EXPECT_NEAR(summary.target_share, 1 / (1 + leak), 1e-12);
  EXPECT_NEAR(summary.expected_ratio, 0.25, 1e-9);
  EXPECT_NEAR(summary.capacity, 17, 1e-9);
  setup.key_skew = 1;
  EXPECT_THROW(summarise_recall(setup, target, sums, 1 + leak), std::invalid_argument);
}

TEST(Crossing, IsNotHiddenByRounding) {
  EXPECT_EQ(first_crossing({2, 4}, {1 - 1e-15, 1 - 1e-15}), 2);
}

}  // namespace
}  // namespace mm
