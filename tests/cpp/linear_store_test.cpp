#include "stores/linear_store.hpp"

#include <gtest/gtest.h>

#include <stdexcept>

#include "experiments/read_error.hpp"
#include "experiments/whitened_cloud.hpp"
#include "matrix.hpp"
#include "sampling/keys.hpp"

namespace mm {
namespace {

TEST(LinearStore, LeastSquaresWeightsAreAProjectionWithTraceD) {
  for (const int memories : {8, 15, 16, 50}) {
    const Matrix keys = random_keys({.dim = 8}, 0, memories);
    const Matrix weights = row_dot_products(keys, filing_vectors(LinearStore::kLeastSquares, keys));
    EXPECT_LT((multiply(weights, weights) - weights).norm(), 1e-9);
    EXPECT_NEAR(weights.trace(), 8, 1e-9);
  }
}

TEST(LinearStore, LeastSquaresReturnsIndependentKeysValuesExactly) {
  EXPECT_LT(read_error_with_values(LinearStore::kLeastSquares,
                                   {.dim = 16, .value_dim = 5, .memories = 16, .trials = 3}),
            1e-20);
}

TEST(LinearStore, BothStoresAreReadOnTheSamePairs) {
  const ReadErrorSettings settings = {.dim = 16, .value_dim = 5, .memories = 16, .trials = 3};
  const ReadErrors errors = read_errors(settings);
  EXPECT_LT(errors.least_squares, 1e-20);
  EXPECT_NEAR(errors.outer_product, 15.0 / 16, 0.3);
}

TEST(Whitening, TheOuterProductOfWhitenedKeysIsLeastSquares) {
  const WhitenedCloud cloud = whiten_skewed_keys({.dim = 8, .memories = 20, .key_skew = 2});
  const Matrix keys = random_keys({.dim = 8, .skew = 2}, 0, 20);
  const Matrix weights = row_dot_products(keys, filing_vectors(LinearStore::kLeastSquares, keys));
  for (int i = 0; i < 20; ++i) {
    EXPECT_NEAR(cloud.after.weights(i),
                weights(cloud.target, i) / weights(cloud.target, cloud.target), 1e-9);
  }
  EXPECT_LT(cloud.before.spread(1), 0.5);
  EXPECT_NEAR(cloud.after.spread(0), 1, 1e-9);
  EXPECT_NEAR(cloud.after.spread(1), 1, 1e-9);
}

TEST(Whitening, IndependentKeysHaveRatioZero) {
  for (const int memories : {2, 15, 16}) {
    const WhitenedCloud cloud =
        whiten_skewed_keys({.dim = 16, .memories = memories, .key_skew = 2});
    EXPECT_EQ(cloud.after.ratio, 0);
    EXPECT_NEAR(cloud.after.weights.norm(), 1, 1e-6);
    EXPECT_GT(cloud.before.ratio, 0);
  }
}

TEST(LinearStore, ArgumentsAreChecked) {
  EXPECT_THROW(whiten_skewed_keys({.dim = 8, .memories = 1, .key_skew = 0}), std::invalid_argument);
  EXPECT_THROW(read_error_with_values(LinearStore::kOuterProduct,
                                      {.dim = 8, .value_dim = 0, .memories = 4, .trials = 1}),
               std::invalid_argument);
}

}  // namespace
}  // namespace mm
