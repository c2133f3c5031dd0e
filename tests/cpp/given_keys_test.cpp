#include "keys/given_keys.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <vector>

#include "keys/leverage.hpp"
#include "keys/pair_kernel.hpp"
#include "keys/report.hpp"
#include "keys/similarity_kernel.hpp"
#include "sampling/random.hpp"
#include "stores/stores.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

FloatMatrix gaussian_rows(int count, int dim, uint32_t seed) {
  Random random(seed, 0);
  FloatMatrix rows(count, dim);
  for (int i = 0; i < rows.size(); ++i) {
    rows.data()[i] = static_cast<float>(random.normal());
  }
  return rows;
}

FloatMatrix given_unit_keys(int count, int dim, uint32_t seed) {
  return unit_keys(gaussian_rows(count, dim, seed), std::nullopt, std::nullopt).keys;
}

double exact_similarity(const FloatMatrix& keys, int a, int b) {
  return keys.row(a).cast<double>().dot(keys.row(b).cast<double>());
}

/// From the weights K K⁺ themselves, with no use of leverage.
double ratio_of_projection(const Matrix& keys) {
  const Matrix weights = multiply(keys, pseudo_inverse(keys));
  const double signal = weights.diagonal().squaredNorm();
  return std::sqrt((weights.squaredNorm() - signal) / signal);
}

RC_GTEST_PROP(Similarities, OfFewKeysMatchDoublePrecisionAtAnySize, (uint32_t seed)) {
  const int dim = *rc::gen::inRange(2, 70);
  const int count = *rc::gen::inRange(1, 30);
  const int first = *rc::gen::inRange(0, count);
  const int queries = *rc::gen::inRange(1, count + 1);
  const FloatMatrix keys = given_unit_keys(count, dim, seed);

  Similarities similarities(keys, keys);
  for (int key = first; key < count; ++key) {
    const std::span<float> run = similarities.rough(key, queries);
    similarities.sharpen(key, run);
    for (int query = 0; query < queries; ++query) {
      const float similarity = run[query];
      RC_ASSERT(std::abs(similarity - exact_similarity(keys, key, query)) < 1e-6);
      RC_ASSERT(std::abs(similarity) <= 1);
    }
  }
}

/// Enough keys to be rounded, of the kinds that rounding could harm.
std::vector<FloatMatrix> awkward_keys() {
  constexpr int kCount = 272;
  const auto unit = [](const FloatMatrix& rows) { return unit_keys(rows, {}, {}).keys; };
  FloatMatrix near_copies = gaussian_rows(kCount, 24, 2);
  for (int key = 0; key < 30; ++key)
    near_copies.row(kCount - 1 - key) =
        near_copies.row(key % 3) + (0.02F * near_copies.row(40 + key));
  // A reflection, whose rows are at right angles.
  const Matrix mirror = given_unit_keys(1, kCount, 3).cast<double>();
  const Matrix square = Matrix::Identity(kCount, kCount) - (2 * gram(mirror));
  return {given_unit_keys(kCount, 3, 1), given_unit_keys(kCount, 40, 1), unit(near_copies),
          unit(gaussian_rows(kCount, 24, 4).array() + 3), unit(square.cast<float>())};
}

TEST(PairKernel, RoundingManyKeysLeavesTheirSumsAndClosestPairs) {
  for (int kind = 0; const FloatMatrix& keys : awkward_keys()) {
    SCOPED_TRACE(kind++);
    const auto count = static_cast<int>(keys.rows());
    std::vector<double> exact;
    for (int key = 0; key < count; ++key) {
      for (int query = 0; query < key; ++query)
        exact.push_back(exact_dot(&keys(key, 0), &keys(query, 0), static_cast<int>(keys.cols())));
    }
    std::sort(exact.begin(), exact.end(), std::greater<>());
    for (const double sharpness : {8.0, 256.0}) {
      const PairSums sums = sum_pairs(keys, keys, {0, 0, count, sharpness, 50});
      EXPECT_EQ(sum_pairs(keys, keys, {0, 0, count, sharpness, 1}).log_interference,
                sums.log_interference);
      for (size_t place = 0; place < 50; ++place)
        EXPECT_EQ(sums.closest[place].similarity, static_cast<float>(exact[place]));
      for (const char* name : {"outer-product", "relu2", "taylor2", "softmax"}) {
        const Store& store = find_store(name);
        double squares = 0;
        for (const double s : exact) squares += 2 * std::pow(store.gate.weight(s, sharpness), 2);
        EXPECT_NEAR(sums.log_interference[&store - all_stores().data()], std::log(squares) / 2,
                    5e-5)
            << name << " at " << sharpness;
      }
    }
  }
}

RC_GTEST_PROP(PairKernel, TwoSlicesSumWhatEveryQueryHears, (uint32_t seed)) {
  const int count = *rc::gen::inRange(3, 45);
  const int queries = *rc::gen::inRange(1, count + 1);
  const int cut = *rc::gen::inRange(1, count);
  const double sharpness = *rc::gen::element(0.5, 8.0, 60.0, 256.0);
  const FloatMatrix keys = given_unit_keys(count, *rc::gen::inRange(2, 12), seed);
  const PairSums head =
      sum_pairs(keys.topRows(queries), keys.topRows(cut), {0, 0, queries, sharpness, 10});
  const PairSums tail = sum_pairs(keys.topRows(queries), keys.bottomRows(count - cut),
                                  {0, cut, queries, sharpness, 10});
  const KeySums sums = {0, queries, sharpness, {static_cast<double>(count)}, {}, {head, tail}};

  for (const Store& store : all_stores()) {
    if (!store.gated()) {
      continue;
    }
    const double signal = store.gate.weight(1, sharpness);
    double squares = 0;
    for (int query = 0; query < queries; ++query) {
      for (int key = 0; key < count; ++key) {
        const double weight = store.gate.weight(exact_similarity(keys, key, query), sharpness);
        squares += key == query ? 0 : std::pow(weight / signal, 2);
      }
    }
    const double ratio = measured_curve(sums, store)[0];
    const double expected = std::sqrt(squares / queries);
    // Only the exponential keeps its relative precision where weights are tiny.
    const double floor = &store == &find_store("softmax") ? 1e-150 : 1e-6;
    RC_ASSERT(std::abs(ratio - expected) <= (2e-4 * expected) + floor);
  }
  const double pairs = std::accumulate(head.histogram.begin(), head.histogram.end(), 0.0) +
                       std::accumulate(tail.histogram.begin(), tail.histogram.end(), 0.0);
  RC_ASSERT(pairs == queries * (count - 1));
}

TEST(Survey, EnergyIsOfUnitRowsAndSkipsZeros) {
  const FloatMatrix rows{{300, 400}, {0, 0}, {0, -1}};
  const Vector energy = survey_rows(rows, 0).energy;
  EXPECT_NEAR(energy(0), 0.36, 1e-12);
  EXPECT_NEAR(energy(1), 1.64, 1e-12);
}

TEST(Survey, ACoordinateDominatesOnlyBeyondChance) {
  Vector energy = Vector::Ones(16);
  energy(4) = 15;
  EXPECT_FALSE(dominant_coordinate(energy));
  energy(4) = 45;
  const auto dominant = dominant_coordinate(energy).value_or(DominantCoordinate{});
  EXPECT_EQ(dominant.coordinate, 4);
  EXPECT_DOUBLE_EQ(dominant.share, 0.75);
  EXPECT_FALSE(dominant_coordinate(Vector{{3, 1}}));
}

TEST(PairKernel, FindsTheTenClosestPairs) {
  const FloatMatrix keys = given_unit_keys(70, 5, 1);
  std::vector<double> all;
  for (int key = 0; key < keys.rows(); ++key) {
    for (int query = 0; query < key; ++query) {
      all.push_back(exact_similarity(keys, key, query));
    }
  }
  std::sort(all.begin(), all.end(), std::greater<>());

  const std::vector<KeyPair> closest =
      sum_pairs(keys, keys, {0, 0, static_cast<int>(keys.rows()), 2, 10}).closest;
  ASSERT_EQ(closest.size(), 10);
  for (size_t place = 0; place < closest.size(); ++place) {
    EXPECT_NEAR(exact_similarity(keys, closest[place].key, closest[place].query), all[place], 1e-6);
  }
}

TEST(PairKernel, CopiesAndOppositesLandInTheEndBins) {
  FloatMatrix keys(3, 2);
  keys << 1, 0, 1, 0, -1, 0;
  const std::vector<double> histogram =
      sum_pairs(keys, keys, {0, 0, static_cast<int>(keys.rows()), 2, 10}).histogram;
  EXPECT_EQ(histogram.front(), 4);
  EXPECT_EQ(histogram.back(), 2);
}

TEST(Leverage, IndependentKeysHaveNoInterferenceAtAll) {
  EXPECT_EQ(least_squares_ratio_of_subsets(given_unit_keys(16, 16, 2).cast<double>(), 16), 0);
}

TEST(Leverage, AgreesWithTheProjectionWhateverTheRank) {
  for (const int count : {5, 8, 9, 40}) {
    Matrix keys = given_unit_keys(count, 8, 3).cast<double>();
    keys.col(2) = keys.col(0) - keys.col(1);
    keys.row(4) = keys.row(1);
    const double expected = ratio_of_projection(keys);
    EXPECT_NEAR(least_squares_ratio_of_subsets(keys, count), expected, 1e-8) << count;
    EXPECT_NEAR(least_squares_of_sample(gram(keys), keys).ratio, expected, 1e-8) << count;
  }
}

TEST(GivenKeys, WhiteningEvensOutTheDirectionsInUseAndDropsTheRest) {
  FloatMatrix rows = gaussian_rows(50, 4, 4);
  rows.col(0) *= 300;
  rows.col(3) = rows.col(1) + rows.col(2);
  const Matrix map = whitening_map(scatter(rows, std::nullopt));
  ASSERT_EQ(map.cols(), 3);
  EXPECT_TRUE(gram(multiply(rows.cast<double>(), map)).isIdentity(1e-8));
}

TEST(GivenKeys, CentringDropsARowThatIsTheMeanToWithinRounding) {
  FloatMatrix rows(3, 2);
  rows << 0.1F, 0.7F, 0.2F, 0.8F, 0.3F, 0.9F;
  EXPECT_EQ(unit_keys(rows, part_of_mean(rows, 3), std::nullopt).kept, (std::vector{0, 2}));
}

TEST(GivenKeys, TheShuffleIsASeededPermutation) {
  std::vector<int> order = shuffled_order(100, 7);
  EXPECT_EQ(order, shuffled_order(100, 7));
  EXPECT_NE(order, shuffled_order(100, 8));
  std::sort(order.begin(), order.end());
  EXPECT_EQ(std::adjacent_find(order.begin(), order.end()), order.end());
  EXPECT_EQ(order.back(), 99);
}

TEST(KeyReport, RandomSimilaritiesAreUniformInThreeDimensionsAndSumToOneInAny) {
  for (const double share : random_histogram(3, 200)) {
    EXPECT_NEAR(share, 1.0 / 200, 1e-7);
  }
  for (const int dim : {2, 64, 4096}) {
    const std::vector<double> shares = random_histogram(dim, 200);
    EXPECT_NEAR(std::accumulate(shares.begin(), shares.end(), 0.0), 1, 1e-4) << dim;
  }
}

TEST(KeyReport, LeastSquaresIdealCurveCrossesAtTwiceTheDim) {
  // ratio² = M/d − 1, with d = 48.
  const double crossing =
      first_crossing({32, 64, 128}, {0, std::sqrt(1.0 / 3), std::sqrt(5.0 / 3)}).value_or(0);
  EXPECT_NEAR(crossing, 96, 1e-9);
  EXPECT_FALSE(first_crossing({32, 64}, {0, 0.5}));
}

}  // namespace
}  // namespace mm
