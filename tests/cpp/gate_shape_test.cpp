#include "experiments/gate_shape.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "stores/stores.hpp"

namespace mm {
namespace {

constexpr int kShapeKeys = 20000;
constexpr int kShapeBins = 100;

GateShape shape_in_16_dimensions(const char* store) {
  return gate_shape({.store = &find_store(store),
                     .dim = 16,
                     .sharpness = 4,
                     .others = kShapeKeys,
                     .bins = kShapeBins});
}

double total_of_bins(const std::vector<double>& bins) {
  return std::accumulate(bins.begin(), bins.end(), 0.0);
}

TEST(GateShape, SimilaritiesFollowTheDensityOnTheSphere) {
  const GateShape shape = shape_in_16_dimensions("relu");
  EXPECT_NEAR(total_of_bins(shape.shares), 1, 1e-9);
  EXPECT_EQ(shape.shares.back(), 0) << "the target is not one of the crowd";
  for (int bin = 0; bin < kShapeBins; ++bin) {
    const double expected = kShapeKeys * shape.expected_shares[bin];
    EXPECT_NEAR(kShapeKeys * shape.shares[bin], expected, 2 + (4 * std::sqrt(expected)));
  }
}

TEST(GateShape, ReluSilencesTheNegativeHalfAndLeavesTheRest) {
  const GateShape linear = shape_in_16_dimensions("outer-product");
  const GateShape relu = shape_in_16_dimensions("relu");
  for (int bin = 0; bin < kShapeBins; ++bin) {
    EXPECT_EQ(relu.interference[bin], bin < kShapeBins / 2 ? 0 : linear.interference[bin]);
  }
}

TEST(GateShape, WeightsAreRelativeToTheTargets) {
  const GateShape shape = shape_in_16_dimensions("softmax");
  EXPECT_DOUBLE_EQ(shape.weights.back(), 1);
  EXPECT_NEAR(shape.weights[kShapeBins / 2], std::exp(-4), 1e-12);
}

TEST(GateShape, TheInterferenceThatSurvivesGivesTheCapacity) {
  const GateShape shape = shape_in_16_dimensions("relu2");
  const double measured = shape.measured_capacity.value_or(0);
  EXPECT_NEAR(measured, 1 + (1 / total_of_bins(shape.interference)), 1e-6);
  // One key's g² has a relative variance of 2 E[s⁸] / E[s⁴]² − 1, which is 14.3 here.
  EXPECT_NEAR(measured, 193, 4 * 192 * std::sqrt(14.3 / kShapeKeys));
}

TEST(GateShape, LeastSquaresHasNoGate) {
  EXPECT_THROW(shape_in_16_dimensions("least-squares"), std::invalid_argument);
}

TEST(GateShape, SharpnessIsRootDimUnlessGiven) {
  GateSample sample = {.store = &find_store("softmax"), .dim = 16, .others = 1, .bins = 2};
  EXPECT_NEAR(gate_shape(sample).weights[1], std::exp(-4), 1e-12);
  sample.sharpness = 0;
  EXPECT_THROW(gate_shape(sample), std::invalid_argument);
}

TEST(StoredNumbers, AMatrixStaysTheSameSizeAndAGatedStoreGrows) {
  EXPECT_EQ(store_size(find_store("outer-product"), 64, 32, 1e6).numbers, 64 * 32);
  EXPECT_EQ(store_size(find_store("least-squares"), 64, 32, 1).numbers, 64 * 32);
  EXPECT_EQ(store_size(find_store("relu"), 64, 32, 10).numbers, 960);
  EXPECT_EQ(store_size(find_store("softmax"), 64, 64, 1e6).numbers, 128e6);
  EXPECT_EQ(store_size(find_store("least-squares"), 64, 64, 128).per_memory, 32);
}

}  // namespace
}  // namespace mm
