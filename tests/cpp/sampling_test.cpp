#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "sampling/keys.hpp"
#include "sampling/random.hpp"

namespace mm {
namespace {

using Draws = std::vector<double>;

// Every statistical check allows this many standard errors.
constexpr double kErrors = 4.5;

/// Standard normals, in the order vector, lane, even then odd.
Draws draw_normals(Random seeds, int vectors) {
  constexpr float kSpread = 4096;
  std::vector<Int4> pairs(vectors);
  NormalLanes(seeds).fill(pairs.data(), vectors, kSpread);
  Draws draws;
  for (const Int4 pair : pairs) {
    for (int lane = 0; lane < kLanes; ++lane) {
      draws.push_back(even_coordinates(pair)[lane] / kSpread);
      draws.push_back(odd_coordinates(pair)[lane] / kSpread);
    }
  }
  return draws;
}

const Draws& many_normals() {
  static const Draws draws = draw_normals(Random(1, 2), 1 << 19);
  return draws;
}

/// The correlation of a[i] with b[i + lag], and that of their squares, in standard errors.
void expect_unrelated(const Draws& a, const Draws& b, size_t lag = 0) {
  const size_t count = std::min<size_t>(a.size(), 1 << 18) - lag;
  double plain = 0;
  double squares = 0;
  for (size_t i = 0; i < count; ++i) {
    plain += a[i] * b[i + lag];
    squares += ((a[i] * a[i]) - 1) * ((b[i + lag] * b[i + lag]) - 1) / 2;
  }
  EXPECT_LT(std::abs(plain) / std::sqrt(count), kErrors) << "lag " << lag;
  EXPECT_LT(std::abs(squares) / std::sqrt(count), kErrors) << "lag " << lag;
}

TEST(Normals, HaveTheMomentsOfAGaussian) {
  // E[zⁿ] for n up to 12.
  const std::vector<double> moments = {1, 0, 1, 0, 3, 0, 15, 0, 105, 0, 945, 0, 10395};
  const auto count = static_cast<double>(many_normals().size());
  double sums[7] = {};
  for (const double z : many_normals()) {
    double power = 1;
    for (int n = 1; n <= 6; ++n) sums[n] += power *= z;
  }
  for (int n = 1; n <= 6; ++n) {
    const double error = std::sqrt((moments[2 * n] - (moments[n] * moments[n])) / count);
    EXPECT_NEAR(sums[n] / count, moments[n], kErrors * error) << "moment " << n;
  }
}

TEST(Normals, HaveTheTailsOfAGaussianOnBothSides) {
  const Draws& draws = many_normals();
  for (const double edge : {0.5, 1.0, 2.0, 3.0, 4.0}) {
    const double share = std::erfc(edge / std::sqrt(2.0)) / 2;
    const double expected = share * static_cast<double>(draws.size());
    int above = 0;
    int below = 0;
    for (const double z : draws) {
      above += z > edge;
      below += z < -edge;
    }
    EXPECT_NEAR(above, expected, kErrors * std::sqrt(expected)) << edge;
    EXPECT_NEAR(below, expected, kErrors * std::sqrt(expected)) << -edge;
  }
}

TEST(Normals, AreUnrelatedWithinAPairAndAcrossLanesAndSteps) {
  for (const size_t lag : {1, 2, 3, 4, 6, 7, 8, 9, 16, 24, 512}) {
    expect_unrelated(many_normals(), many_normals(), lag);
  }
}

TEST(Normals, AreUnrelatedAcrossSeedsStreamsAndTiles) {
  const Draws base = draw_normals(Random(0, 0, 0), 1 << 14);
  for (const Random other : {Random(1, 0, 0), Random(0, 1, 0), Random(0, 0, 1), Random(1, 1, 1)}) {
    expect_unrelated(base, draw_normals(other, 1 << 14));
  }
}

TEST(RandomKeys, HaveTheSimilaritiesOfPointsOnASphere) {
  constexpr int kPairs = 8192;
  for (const int dim : {2, 3, 17, 64}) {
    const Matrix keys = random_keys({.seed = 5, .dim = dim}, 0, 2 * kPairs);
    double squares = 0;
    // Partners are a tile apart, so this also compares streams.
    for (int i = 0; i < kPairs; ++i) squares += std::pow(keys.row(i).dot(keys.row(i + kPairs)), 2);
    const double variance = (3.0 / (dim * (dim + 2))) - (1.0 / (dim * dim));
    EXPECT_NEAR(squares / kPairs, 1.0 / dim, kErrors * std::sqrt(variance / kPairs)) << dim;
  }
}

RC_GTEST_PROP(RandomKeys, AreUnitRowsThatDependOnlyOnTheirPlace, (uint32_t seed)) {
  const KeySource source = {seed, 3, *rc::gen::inRange(2, 40), *rc::gen::element(0.0, 1.5)};
  const int first = *rc::gen::resize(100, rc::gen::inRange(0, 2 * kTileKeys));
  const int count = *rc::gen::inRange(1, 40);
  const Matrix some = random_keys(source, first, count);
  RC_ASSERT(some == Matrix(random_keys(source, 0, first + count + 5).middleRows(first, count)));
  for (int i = 0; i < count; ++i) RC_ASSERT(std::abs(some.row(i).norm() - 1) < 1e-12);
}

TEST(RandomQueries, LieAtTheAskedSimilarityToTheirKeys) {
  const KeySource source = {.seed = 9, .dim = 7};
  const Matrix keys = random_keys(source, 0, 20);
  const Matrix queries = random_queries(source, 20, 0.8);
  for (int j = 0; j < 20; ++j) {
    EXPECT_NEAR(queries.row(j).norm(), 1, 1e-12);
    EXPECT_NEAR(queries.row(j).dot(keys.row(j)), 0.8, 1e-12);
  }
}

}  // namespace
}  // namespace mm
