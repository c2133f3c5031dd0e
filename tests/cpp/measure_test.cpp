// The vector kernels against plain loops in double precision, on the same keys.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "stores/linear_store.hpp"
#include "sweep/kernel.hpp"
#include "sweep/pass.hpp"
#include "sweep/plan.hpp"
#include "sweep/reading.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

/// Uniform, however small RapidCheck's present size is.
int any_between(int low, int high) {
  return *rc::gen::resize(100, rc::gen::inRange(low, high + 1));
}

Reading read_streamed(const Setup& setup, const Target& target) {
  const bool streamed = is_streamed(target, setup.dim);
  return read_target(setup, 0, target, streamed ? sum_keys(setup, 0, 0, {target})[0] : Sums{});
}

/// One query's ratio, straight from the definition. `weights` are relative to the target's.
double plain_ratio(Vector weights, int target, double shared) {
  weights[target] = 0;
  const double largest = std::max(weights.cwiseAbs().maxCoeff(), 1e-300);
  weights /= largest;
  return largest *
         std::sqrt(((1 - shared) * weights.squaredNorm()) + (shared * std::pow(weights.sum(), 2)));
}

RC_GTEST_PROP(Kernel, GivesTheDotProductsOfTheKeys, (uint32_t seed)) {
  const KeySource source = {.seed = seed, .dim = any_between(2, 130)};
  const int count = any_between(1, kTileKeys);
  KeyTiles tiles(source);
  tiles.draw(1, count);
  const Matrix keys = random_keys(source, kTileKeys, count);
  const Matrix queries = random_keys(source, 0, 8);
  const QuantisedRows packed = packed_queries(source, 8, 1);

  std::array<TileSimilarities, kLanes> group{};
  TileSimilarities one{};
  tiles.packed().compare(packed.from(kLanes, kLanes), count, group[0].data(), kTileKeys);
  tiles.packed().compare(packed.from(6, 1), count, one.data(), 0);
  for (int i = 0; i < count; ++i) {
    for (int lane = 0; lane < kLanes; ++lane) {
      RC_ASSERT(std::abs(group[lane][i] - keys.row(i).dot(queries.row(kLanes + lane))) < 5e-7);
    }
    RC_ASSERT(one[i] == group[2][i]);
  }
}

RC_GTEST_PROP(GatedStores, MatchTheirFormulasInDoublePrecision, (uint32_t seed)) {
  const mm::Setup setup = {.dim = any_between(2, 40),
                           .queries = any_between(1, 6),
                           .seed = seed,
                           .query_similarity = *rc::gen::element(1.0, 1.0, 0.7),
                           .key_skew = *rc::gen::element(0.0, 0.0, 1.0),
                           .shared_value = *rc::gen::element(0.0, 0.3)};
  const int memories = any_between(8, (2 * kTileKeys) + 9);
  const double sharpness = *rc::gen::element(0.5, 8.0, 39.0, 41.0, 256.0);
  const Matrix similarities =
      multiply(random_queries(setup.keys(0), setup.queries, setup.query_similarity),
               random_keys(setup.keys(0), 0, memories).transpose());
  // Inexact queries and skewed keys are rounded to 16 bits; other keys are exact.
  const double slip = setup.query_similarity < 1 || setup.key_skew > 0 ? 1e-4 : 1e-6;

  for (const Store& store : all_stores()) {
    if (!store.gated()) continue;
    const Reading reading = read_streamed(setup, {&store, memories, sharpness});
    const double signal = store.gate.weight(setup.query_similarity, sharpness);
    for (int j = 0; j < setup.queries; ++j) {
      Vector weights(memories);
      for (int i = 0; i < memories; ++i) {
        weights[i] = store.gate.weight(similarities(j, i), sharpness) / signal;
      }
      const double expected = plain_ratio(weights, j, setup.shared_value);
      // A slip in a similarity moves a weight by this share of itself, or of the signal.
      const double allowed = std::string(store.name) == "softmax"
                                 ? expected * slip * (sharpness + 10)
                                 : (expected + 1) * slip * 10;
      RC_ASSERT(std::abs(reading.ratios[j] - expected) <= allowed);
    }
  }
}

RC_GTEST_PROP(LeastSquares, StreamedMatchesThePseudoinverse, (uint32_t seed)) {
  const mm::Setup setup = {.dim = any_between(2, 14),
                           .queries = 3,
                           .seed = seed,
                           .query_similarity = *rc::gen::element(1.0, 0.9),
                           .key_skew = *rc::gen::element(0.0, 1.0),
                           .shared_value = *rc::gen::element(0.0, 0.3)};
  const int memories = any_between(setup.dim + 2, kTileKeys + 40);
  const Matrix weights = multiply(random_queries(setup.keys(0), 3, setup.query_similarity),
                                  pseudo_inverse(random_keys(setup.keys(0), 0, memories)));
  const Reading reading = read_streamed(setup, {&find_store("least-squares"), memories});
  for (int j = 0; j < 3; ++j) {
    const double expected = plain_ratio(weights.row(j) / weights(j, j), j, setup.shared_value);
    RC_ASSERT(std::abs(reading.ratios[j] - expected) < 1e-4 * (expected + 1));
  }
}

TEST(LeastSquares, RecallsIndependentKeysWithNoResidue) {
  const mm::Setup setup = {.dim = 24, .queries = 24};
  for (const int memories : {1, 2, 23, 24}) {
    const Reading reading = read_streamed(setup, {&find_store("least-squares"), memories});
    EXPECT_EQ(reading.ratios, std::vector<double>(memories, 0));
    EXPECT_EQ(reading.read_error, 0);
  }
}

TEST(Sums, OfATargetDoNotDependOnWhatElseIsMeasured) {
  const mm::Setup setup = {.dim = 9, .queries = 5, .seed = 4};
  const Target target = {&find_store("softmax"), 300, 3};
  const std::vector<Target> crowd = {
      {target.store, 700, 3}, target, {target.store, 300, 5}, {&find_store("relu2"), 301}};
  EXPECT_EQ(sum_keys(setup, 0, 0, crowd)[1], sum_keys(setup, 0, 0, {target})[0]);
}

TEST(FirstCrossing, IsWhereTheSquaredRatioFirstReachesOne) {
  EXPECT_NEAR(*first_crossing({33, 129}, {std::sqrt(0.5), std::sqrt(2.0)}), 65, 1e-9);
  EXPECT_LT(*first_crossing({32, 64, 128, 256}, {0.3, 3.7, 0.9, 1.5}), 64);
  EXPECT_FALSE(first_crossing({2, 4}, {0.1, 0.2}));
}

}  // namespace
}  // namespace mm
