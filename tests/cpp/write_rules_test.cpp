#include "stores/write_rules.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdint>
#include <stdexcept>

#include "experiments/recall_by_age.hpp"
#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

RewrittenKey rewrite_by(const char* rule, int writes) {
  return recall_by_age({.rule = &find_write_rule(rule),
                        .decay = 0.9,
                        .dim = 16,
                        .writes = writes,
                        .reused_age = 3})
      .rewritten.value_or(RewrittenKey{NAN, NAN});
}

TEST(WriteRules, AddingBuildsTheOuterProductStore) {
  const Matrix keys = random_keys({.seed = 1, .dim = 6}, 0, 20);
  const Matrix values = random_keys({.seed = 2, .dim = 3}, 0, 20);
  const Matrix written = write_in_order(find_write_rule("add").with({0.5, 0.5}), keys, values);
  EXPECT_LT((written - sum_of_outer_products(values, keys)).norm(), 1e-12);
}

TEST(WriteRules, RecursiveLeastSquaresEqualsBatchRidgeRegression) {
  for (const double ridge : {1e-6, 0.01, 1.0}) {
    for (const int writes : {1, 5, 12, 13, 60}) {
      const Matrix keys = random_keys({.seed = 3, .dim = 12}, 0, writes);
      const Matrix values = random_keys({.seed = 4, .dim = 5}, 0, writes);
      const Matrix batch = multiply(sum_of_outer_products(values, keys),
                                    pseudo_inverse(gram(keys) + ridge * Matrix::Identity(12, 12)));
      const Matrix recursive =
          write_in_order({.correction = Correction::kAlongDual, .ridge = ridge}, keys, values);
      // Both sides round in proportion to the condition number, about 1 / ridge.
      EXPECT_LT((recursive - batch).norm() / batch.norm(), 1e-13 / ridge) << writes << " writes";
    }
  }
}

TEST(WriteRules, DecayShrinksTheSignalByGammaForEachWrite) {
  const RecallByAge recall =
      recall_by_age({.rule = &find_write_rule("decay"), .decay = 0.9, .dim = 8, .writes = 30});
  for (int age = 0; age < 30; ++age) {
    EXPECT_NEAR(recall.measured.signal(age), std::pow(0.9, age), 1e-12);
  }
}

TEST(WriteRules, TheDeltaRulesReplaceARewrittenValue) {
  for (const char* rule : {"delta", "gated-delta"}) {
    EXPECT_NEAR(rewrite_by(rule, 40).old_weight, 0, 1e-12);
    EXPECT_NEAR(rewrite_by(rule, 40).new_weight, 1, 1e-12);
  }
}

TEST(WriteRules, TheOtherRulesKeepARewrittenValue) {
  EXPECT_NEAR(rewrite_by("add", 40).old_weight, 1, 1e-12);
  EXPECT_NEAR(rewrite_by("decay", 40).old_weight, std::pow(0.9, 3), 1e-12);
  const RewrittenKey averaged = rewrite_by("recursive-least-squares", 8);
  EXPECT_NEAR(averaged.old_weight, 0.5, 1e-5);
  EXPECT_NEAR(averaged.new_weight, 0.5, 1e-5);
}

TEST(WriteRules, TheDeltaRulesExpectedSquaredWeightsAddUpToOne) {
  // With u the mean squared signal, a read error of 2(1 − r) needs u + interference² = 1. In two
  // dimensions one write leaves a signal of sin² of a uniform angle, so u = 3/8 at age 1.
  const AgeProfile expected = expected_by_age(find_write_rule("delta").with({}), 2, 80);
  EXPECT_NEAR(expected.interference(0), 0, 1e-12);
  EXPECT_NEAR(std::pow(expected.interference(1), 2), 1 - 3.0 / 8, 1e-12);
  EXPECT_NEAR(expected.interference(40), 1, 1e-6);
}

TEST(WriteRules, TheoryFollowsAGentleWrite) {
  constexpr int kWrites = 40;
  constexpr int kSeeds = 400;
  PairStream stream = {.rule = &find_write_rule("gated-delta"),
                       .decay = 0.97,
                       .dim = 8,
                       .writes = kWrites,
                       .write_strength = 0.3};
  Vector signal = Vector::Zero(kWrites);
  Vector squares = Vector::Zero(kWrites);
  for (; stream.seed < kSeeds; ++stream.seed) {
    const AgeProfile measured = recall_by_age(stream).measured;
    signal += measured.signal / kSeeds;
    squares += measured.interference.cwiseAbs2() / kSeeds;
  }
  const AgeProfile expected = recall_by_age(stream).expected;
  EXPECT_NEAR(signal(0), 0.3, 1e-12);
  for (int age = 0; age < kWrites; ++age) {
    EXPECT_NEAR(signal(age) / expected.signal(age), 1, 0.06) << age;
    EXPECT_NEAR(std::sqrt(squares(age)) / expected.interference(age), 1, 0.05) << age;
  }
}

TEST(WriteRules, EachRecallsNoLessAtItsBestSetting) {
  for (const char* name : {"decay", "delta", "gated-delta"}) {
    for (const int writes : {24, 52, 128}) {
      int gained = 0;
      for (uint32_t seed = 0; seed < 12; ++seed) {
        PairStream stream = {&find_write_rule(name), 0.95, 32, writes, seed};
        gained -= recall_by_age(stream).recalled;
        stream.best = true;
        gained += recall_by_age(stream).recalled;
      }
      EXPECT_GE(gained, 0) << name << " with " << writes;
    }
  }
}

TEST(WriteRules, ArgumentsAreChecked) {
  EXPECT_THROW(find_write_rule("erase"), std::invalid_argument);
  EXPECT_THROW((void)find_write_rule("decay").with({1.5, 1}), std::invalid_argument);
  EXPECT_THROW((void)find_write_rule("delta").with({1, 0}), std::invalid_argument);
  EXPECT_THROW(recall_by_age({.rule = &find_write_rule("add"), .decay = 1, .dim = 8, .writes = 0}),
               std::invalid_argument);
  EXPECT_THROW(
      recall_by_age(
          {.rule = &find_write_rule("add"), .decay = 1, .dim = 8, .writes = 4, .reused_age = 4}),
      std::invalid_argument);
}

}  // namespace
}  // namespace mm
