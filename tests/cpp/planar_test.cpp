#include "experiments/planar.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <initializer_list>
#include <stdexcept>

#include "experiments/attention_lookup.hpp"
#include "matrix.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

constexpr double kPlanarRounding = 1e-12;

Matrix points(std::initializer_list<double> coordinates) {
  return Eigen::Map<const Matrix>(coordinates.begin(),
                                  static_cast<Eigen::Index>(coordinates.size() / 2), 2);
}

Matrix keys_apart(double degrees) {
  return points({1, 0, std::cos(degrees * M_PI / 180), std::sin(degrees * M_PI / 180)});
}

double apart(const Matrix& a, const Matrix& b) { return (a - b).norm(); }

Matrix filed_times_keys(const PlanarRead& read) {
  const auto count = static_cast<int>(read.pairs.size());
  Matrix products(count, count);
  for (int i = 0; i < count; ++i) {
    for (int j = 0; j < count; ++j) products(i, j) = read.pairs[i].filed.dot(read.pairs[j].key);
  }
  return products;
}

TEST(OnePair, ReturnsTheValueTimesTheOverlap) {
  const OnePair pair = read_one_pair(points({0.6, 0.8}), points({2, -1}), points({1, 1}));
  EXPECT_LT(apart(pair.matrix, points({1.2, 1.6, -0.6, -0.8})), kPlanarRounding);
  EXPECT_LT(apart(pair.read, points({2.8, -1.4})), kPlanarRounding);
  EXPECT_LT(apart(pair.projection, points({0.84, 1.12})), kPlanarRounding);
  EXPECT_EQ(pair.rank, 1);
}

TEST(OnePair, QueriesAtRightAnglesToTheKeyReadZero) {
  EXPECT_LT(read_one_pair(points({3, 4}), points({2, -1}), points({-4, 3})).read.norm(),
            kPlanarRounding);
}

TEST(OnePair, ReadingWithTheKeyScalesByItsSquaredLength) {
  const Matrix key = points({3, 4});
  EXPECT_LT(apart(read_one_pair(key, points({2, -1}), key).read, points({50, -25})),
            kPlanarRounding);
}

TEST(OnePair, AZeroKeyStoresNothing) {
  const OnePair pair = read_one_pair(points({0, 0}), points({2, -1}), points({1, 1}));
  EXPECT_EQ(pair.rank, 0);
  EXPECT_EQ(pair.projection.norm(), 0);
}

TEST(SeveralPairs, TheLeakIsCosineTimesTheOtherValue) {
  for (const double degrees : {0.0, 20.0, 60.0, 90.0, 135.0, 180.0}) {
    const double cosine = std::cos(degrees * M_PI / 180);
    const PlanarRecall recall = recall_planar(keys_apart(degrees), points({1, 0, 0, 2}), 0);
    EXPECT_LT(apart(recall.read, points({1, 2 * cosine})), kPlanarRounding);
    EXPECT_NEAR(recall.leak, 2 * std::abs(cosine), kPlanarRounding);
    EXPECT_NEAR(recall.angle.value_or(-1), degrees, kPlanarRounding);
  }
}

TEST(SeveralPairs, TheReadsAreTheGramMatrixTimesTheValues) {
  const Matrix keys = points({2, 0, 1, 1, -1, 3});
  const Matrix values = points({1, 2, -1, 0.5, 0.3, -2});
  for (int target = 0; target < 3; ++target) {
    const PlanarRecall read = recall_planar(keys, values, target);
    EXPECT_LT(apart(read.read, multiply(read.gram, values).row(target)), kPlanarRounding);
    EXPECT_NEAR(read.gram(target, target), 1, kPlanarRounding);
  }
}

TEST(DualBasis, DualVectorsHaveLengthOneOverSine) {
  for (const double degrees : {0.01, 10.0, 45.0, 90.0, 170.0}) {
    const PlanarRead read = read_planar(find_store("least-squares"), keys_apart(degrees),
                                        points({1, 0, 0, 1}), points({0.3, 0.7}));
    const double sine = std::sin(degrees * M_PI / 180);
    EXPECT_NEAR(read.pairs[0].filed_length * sine, 1, 1e-9);
    EXPECT_NEAR(read.pairs[1].filed_length * sine, 1, 1e-9);
    EXPECT_LT(apart(filed_times_keys(read), Matrix::Identity(2, 2)), 1e-9);
    EXPECT_LT(apart(read.pairs[0].leg + read.pairs[1].leg, points({0.3, 0.7})), 1e-9);
  }
}

TEST(DualBasis, TheStretchIsSetByTheDifferenceOfTheKeys) {
  const PlanarRead read = read_planar(find_store("least-squares"), keys_apart(10),
                                      points({1, 0, 0, 1}), points({1, 0}));
  EXPECT_NEAR(read.stretch, 1 / (std::sqrt(2) * std::sin(5 * M_PI / 180)), 1e-9);
  EXPECT_NEAR(read.short_axis.norm(), 1 / (std::sqrt(2) * std::cos(5 * M_PI / 180)), 1e-9);
  EXPECT_NEAR(read.long_axis(0), -read.long_axis(1), 1e-9);
}

TEST(DualBasis, IdenticalKeysReturnTheAverageOfTheirValues) {
  const PlanarRead read = read_planar(find_store("least-squares"), points({0.6, 0.8, 0.6, 0.8}),
                                      points({1, 0, 0, 1}), points({0.6, 0.8}));
  EXPECT_LT(apart(read.read, points({0.5, 0.5})), kPlanarRounding);
}

TEST(DualBasis, ThreeKeysShareTwoDimensionsOfSignal) {
  const PlanarRead read = read_planar(find_store("least-squares"), points({1, 0, 1, 2, -3, 1}),
                                      points({1, 0, 0, 1, 1, 1}), points({1, 0}));
  EXPECT_NEAR(filed_times_keys(read).trace(), 2, kPlanarRounding);
}

TEST(DualBasis, ZeroKeysHaveNoAngleAndNoWeight) {
  const PlanarRead read = read_planar(find_store("least-squares"), points({0, 0, 0, 0}),
                                      points({1, 0, 0, 1}), points({1, 0}));
  EXPECT_FALSE(read.angle.has_value());
  for (const StoredPair& pair : read.pairs) EXPECT_EQ(pair.weight, 0);
  EXPECT_EQ(read.stretch, 0);
}

TEST(GradientWrite, TrainedWeightsAreTheStartPlusThePairs) {
  const GradientDescent run = descend_planar(keys_apart(50), points({1, 0.5, -1, 1}), 0.6, 9);
  Matrix sum = run.start;
  for (const GradientWrite& write : run.writes) {
    sum += sum_of_outer_products(write.value, run.inputs.row(write.example));
  }
  EXPECT_GT(apart(run.trained, run.start), 1);
  EXPECT_LT(apart(run.trained, sum), kPlanarRounding);
  EXPECT_LT(apart(run.summed, sum), kPlanarRounding);
}

TEST(GradientWrite, DescentReachesTheLeastSquaresStore) {
  const Matrix goals = points({1, 0.5, -1, 1});
  const GradientDescent run = descend_planar(keys_apart(50), goals, 1, 200);
  const PlanarRead best =
      read_planar(find_store("least-squares"), keys_apart(50), goals, points({1, 0}));
  EXPECT_LT(apart(run.trained, best.matrix), 1e-9);
  EXPECT_LT(run.loss, kPlanarRounding);
}

TEST(PlanarArguments, AreChecked) {
  const Matrix two = keys_apart(90);
  EXPECT_THROW(read_one_pair(points({NAN, 0}), points({1, 0}), points({1, 0})),
               std::invalid_argument);
  EXPECT_THROW(recall_planar(two, points({1, 0}), 0), std::invalid_argument);
  EXPECT_THROW(recall_planar(two, two, 2), std::invalid_argument);
  EXPECT_THROW(descend_planar(two, two, 3, 1), std::invalid_argument);
  EXPECT_THROW(read_planar(find_store("softmax"), two, two, points({1, 0})), std::invalid_argument);
  EXPECT_THROW(look_up_in_sentence({.token = 8, .softmax = true, .tied = false}),
               std::invalid_argument);
}

TEST(AttentionLookup, SoftmaxWeightsSumToOneAndTheCacheGrows) {
  for (int token = 1; token <= 7; ++token) {
    const AttentionLookup lookup =
        look_up_in_sentence({.token = token, .softmax = true, .tied = false});
    EXPECT_NEAR(lookup.weights.sum(), 1, kPlanarRounding);
    EXPECT_NEAR(std::log(lookup.weights(token - 1) / lookup.weights(0)),
                (lookup.scores(token - 1) - lookup.scores(0)) / 2, kPlanarRounding);
    EXPECT_EQ(lookup.stored_numbers, 8 * token);
    EXPECT_FALSE(lookup.collapsed.has_value());
  }
}

TEST(AttentionLookup, WithoutSoftmaxOneMatrixGivesTheSameOutput) {
  for (int token = 1; token <= 7; ++token) {
    const AttentionLookup lookup =
        look_up_in_sentence({.token = token, .softmax = false, .tied = false});
    EXPECT_LT(apart(lookup.collapsed.value().output, lookup.output), kPlanarRounding);
    EXPECT_GT(lookup.output.norm(), 1);
    EXPECT_EQ(lookup.stored_numbers, 16);
  }
}

TEST(AttentionLookup, ItFindsTheCupButTiedTokensFindThemselves) {
  const AttentionLookup it = look_up_in_sentence({.token = 6, .softmax = true, .tied = false});
  EXPECT_EQ(it.words[3], "cup");
  EXPECT_GT(it.weights(3), 0.5);
  for (int token = 1; token <= 7; ++token) {
    EXPECT_GT(
        look_up_in_sentence({.token = token, .softmax = true, .tied = true}).weights(token - 1),
        0.4);
  }
}

}  // namespace
}  // namespace mm
