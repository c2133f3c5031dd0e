#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>
#include <vector>

#include "experiments/whitened_cloud.hpp"
#include "keys/analysis/prepare.hpp"
#include "keys/given_keys.hpp"
#include "keys/leverage.hpp"
#include "keys/report.hpp"

namespace mm {
namespace {

/// Two slices, cut in the middle, with every key a query.
KeySums sums_in_halves(const Matrix& keys, double sharpness) {
  const FloatMatrix rows = keys.cast<float>();
  const auto count = static_cast<int>(keys.rows());
  const int half = count / 2;
  return {
      .dim = static_cast<int>(keys.cols()),
      .queries = count,
      .sharpness = sharpness,
      .memories = {static_cast<double>(half), static_cast<double>(count)},
      .least_squares = {least_squares_ratio_of_subsets(keys, half),
                        least_squares_ratio_of_subsets(keys, count)},
      .slices = {sum_pairs(rows, rows.topRows(half), {0, 0, count, sharpness, 10}),
                 sum_pairs(rows, rows.bottomRows(count - half), {0, half, count, sharpness, 10})}};
}

const StoreReport& report_on(const KeyReport& report, const char* store) {
  return report.stores[&find_store(store) - all_stores().data()];
}

TEST(KeyReport, KeysWithOneSimilarityHaveClosedForms) {
  // Four keys, each with a coordinate of its own and one in common: every similarity is a half.
  Matrix keys = Matrix::Identity(4, 5);
  keys.col(4).setOnes();
  const KeyReport report = report_keys(sums_in_halves(keys / std::sqrt(2), 2));

  EXPECT_NEAR(report.effective_dim.value(), 4, 1e-5);
  const StoreReport& linear = report_on(report, "outer-product");
  EXPECT_NEAR(linear.curve[0].ratio.value(), 0.5, 1e-6);
  EXPECT_NEAR(linear.ratio.value(), std::sqrt(3) / 2, 1e-6);
  EXPECT_NEAR(linear.capacity.value(), 5, 1e-5);
  EXPECT_TRUE(linear.extrapolated);
  EXPECT_NEAR(linear.random_capacity.value(), 6, 1e-6);
  EXPECT_NEAR(linear.curve[1].random_ratio.value(), std::sqrt(3.0 / 5), 1e-6);
  EXPECT_NEAR(report_on(report, "softmax").capacity.value(), 1 + std::exp(2), 1e-3);
  EXPECT_FALSE(report_on(report, "least-squares").capacity);

  ASSERT_EQ(report.closest_pairs.size(), 6);
  for (const ClosePair& pair : report.closest_pairs) EXPECT_NEAR(pair.share, 1.0 / 6, 1e-4);
  double near_a_half = 0;
  for (const HistogramBin& bin : report.histogram) {
    if (bin.from <= 0.5 && bin.to >= 0.5) near_a_half += bin.share;
  }
  EXPECT_DOUBLE_EQ(near_a_half, 1);
}

TEST(KeyReport, SlicesMergeToTheClosestPairsOfOnePass) {
  const Matrix keys = sample_keys({.count = 60, .dim = 5, .key_skew = 1, .seed = 2});
  const FloatMatrix rows = keys.cast<float>();
  const std::vector<KeyPair> whole =
      sum_pairs(rows, rows, {0, 0, static_cast<int>(rows.rows()), 2, 10}).closest;
  const std::vector<ClosePair> merged = report_keys(sums_in_halves(keys, 2)).closest_pairs;
  ASSERT_EQ(merged.size(), whole.size());
  for (size_t i = 0; i < whole.size(); ++i) {
    EXPECT_EQ(merged[i].first, whole[i].query);
    EXPECT_EQ(merged[i].second, whole[i].key);
  }
}

TEST(KeyReport, PerpendicularKeysHaveNoEffectiveDimension) {
  const KeyReport report = report_keys(sums_in_halves(Matrix::Identity(4, 4), 2));
  EXPECT_FALSE(report.effective_dim);
  EXPECT_FALSE(report_on(report, "outer-product").capacity);
  EXPECT_FALSE(report_on(report, "outer-product").extrapolated);
}

TEST(KeyReport, TheScattersOfSlicesAddUpToTheWhole) {
  const FloatMatrix rows =
      sample_keys({.count = 9, .dim = 3, .key_skew = 0, .seed = 1}).cast<float>();
  const Vector mean = part_of_mean(rows.topRows(4), 9) + part_of_mean(rows.bottomRows(5), 9);
  EXPECT_LT((mean - part_of_mean(rows, 9)).norm(), 1e-15);
  const auto flat_scatter = [&](const FloatMatrix& part) -> Vector {
    return Eigen::Map<const Vector>(scatter(part, mean).data(), 9);
  };
  const Vector total = flat_scatter(rows.topRows(4)) + flat_scatter(rows.bottomRows(5));
  EXPECT_LT((total - flat_scatter(rows)).norm(), 1e-14);
}

TEST(KeyReport, TwoKeysInManyDimensionsShareTheEnergyByTheirCosine) {
  Matrix keys = Matrix::Zero(2, 4);
  keys.leftCols(2) << 1, 0, 0.6, 0.8;
  const Vector spectrum = spectrum_of_keys(keys);
  ASSERT_EQ(spectrum.size(), 4);
  EXPECT_NEAR(spectrum[0], 0.8, 1e-12);
  EXPECT_NEAR(spectrum[1], 0.2, 1e-12);
  EXPECT_EQ(spectrum[3], 0);
}

TEST(AnalysisSettings, CompareEveryPairUpToTwoToThe36MultiplyAddsAndBeyondWhenAsked) {
  EXPECT_EQ(settle_analysis({}, 384, 384).queries_among(18919, 384), 18919);
  EXPECT_EQ(settle_analysis({}, 384, 384).queries_among(18920, 384), 1024);
  EXPECT_EQ(settle_analysis({.exact = true}, 384, 384).queries_among(18920, 384), 18920);
}

TEST(AnalysisSettings, TakeTheDefaultSharpnessAndRefuseWhatIsNoSetOfKeys) {
  EXPECT_EQ(settle_analysis({}, 64, 640).sharpness, 8);
  EXPECT_EQ(settle_analysis({.sharpness = 3}, 64, 640).sharpness, 3);
  EXPECT_THROW(settle_analysis({.sharpness = 0}, 64, 640), std::invalid_argument);
  EXPECT_THROW(settle_analysis({}, 2.5, 10), std::invalid_argument);
  EXPECT_THROW(settle_analysis({}, 64, 641), std::invalid_argument);
  EXPECT_THROW(settle_analysis({}, 2, (1 << 26) + 2), std::invalid_argument);
}

}  // namespace
}  // namespace mm
