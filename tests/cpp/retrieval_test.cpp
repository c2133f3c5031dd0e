#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include "keys/leverage.hpp"
#include "keys/retrieval/scores.hpp"
#include "keys/retrieval/stores.hpp"
#include "sampling/keys.hpp"

namespace mm {
namespace {

NumberedRows numbered_from(const Matrix& rows, int first) {
  NumberedRows numbered = {rows.cast<float>(), std::vector<int>(rows.rows())};
  std::iota(numbered.rows.begin(), numbered.rows.end(), first);
  return numbered;
}

RC_GTEST_PROP(Ranks, AreExactEvenAmongKeysTooCloseForSixteenBits, (uint32_t seed)) {
  const int count = *rc::gen::inRange(2, 70);
  const int asked = *rc::gen::inRange(1, count);
  const int dim = *rc::gen::inRange(3, 30);
  const int kept = *rc::gen::inRange(2, dim + 1);
  const int cut = *rc::gen::inRange(1, count);
  Matrix keys = random_keys({seed, 0, dim}, 0, count) * *rc::gen::element(1.0, 1e-4);
  keys.rowwise() += random_keys({seed, 1, dim}, 0, 1).row(0);
  keys = keys.cast<float>().cast<double>();
  const FloatMatrix queries = random_keys({seed, 2, dim}, 0, asked).cast<float>();

  Standings entered = {.dim = kept, .answers = {}, .nearest = {}, .nearest_similarity = {}};
  for (int query = 0; query < asked; ++query) {
    enter_query(entered, &queries(query, 0), {{{query}}}, numbered_from(keys, 0));
  }
  const std::vector<int> own(asked, -1);
  const Standings found = merge_standings(
      rank_answers(queries, own, numbered_from(keys.topRows(cut), 0), {entered}),
      rank_answers(queries, own, numbered_from(keys.bottomRows(count - cut), cut), {entered}))[0];
  for (int query = 0; query < asked; ++query) {
    Vector scores(count);
    for (int key = 0; key < count; ++key) {
      scores[key] = keys.row(key).head(kept).normalized().dot(
          queries.row(query).head(kept).cast<double>().normalized());
    }
    RC_ASSERT(found.answers[query].ahead == (scores.array() > scores[query]).count());
    RC_ASSERT(scores[found.nearest[query]] == scores.maxCoeff());
    RC_ASSERT(std::abs(found.answers[query].similarity - scores[query]) < 1e-9);
  }
}

TEST(SearchScores, CountTheTenthPlaceButNotTheEleventh) {
  const std::vector<Standings> blocks = {
      {2, {{0, 0.9, 1, 0}, {1, 0.2, 1, 9}}, {0, 1, 2}, {0, 5}, {0.9, 0.8}},
      {2, {{2, 0.1, 1, 10}}, {0, 1}, {7}, {0.6}}};
  const SearchScores scores = score_search(blocks, std::vector<Judged>(3, {{}, -1, 1, 1}), 0);
  EXPECT_DOUBLE_EQ(scores.ndcg10, (1 + (1 / std::log2(11))) / 3);
  EXPECT_DOUBLE_EQ(scores.recall10, 2.0 / 3);
  EXPECT_DOUBLE_EQ(scores.top1, 1.0 / 3);
  EXPECT_DOUBLE_EQ(scores.top10, 2.0 / 3);
  EXPECT_DOUBLE_EQ(scores.mean_reciprocal_rank, (1 + (1.0 / 10) + (1.0 / 11)) / 3);
  const std::vector<Confusion> worst = worst_confusions(blocks, 5);
  ASSERT_EQ(worst.size(), 2);
  EXPECT_EQ(worst[0].query, 2);
  EXPECT_EQ(worst[0].rank, 11);
}

TEST(LeastSquaresMap, MakesTheWeightsAProjectionEvenWithARepeatedCoordinate) {
  Matrix keys = random_keys({1, 0, 6, 1}, 0, 40);
  for (const int rank : {6, 5}) {
    const Matrix mapped = multiply(keys, least_squares_map(keys));
    const Matrix weights = multiply(mapped, mapped.transpose());
    EXPECT_NEAR(weights.trace(), rank, 1e-8);
    EXPECT_TRUE(multiply(weights, keys).isApprox(keys, 1e-8));
    keys.col(3) = 2 * keys.col(1);
  }
}

TEST(QueriedStores, AQueryHearsEveryKeyButItsAnswersAndItself) {
  const Matrix keys = random_keys({2, 0, 5}, 0, 600);
  const Matrix queries = random_keys({2, 1, 5}, 0, 3);
  const std::vector<Judged> judged = {{{{0}}}, {{{555}, {3}}, 4}, {{{900}}}};
  const GateSums sums =
      sum_wrong_keys(queries.cast<float>(), judged, keys.cast<float>(), 2, std::nullopt);
  Matrix heard = multiply(queries, keys.transpose());
  heard(0, 0) = heard(1, 555) = heard(1, 3) = heard(1, 4) = 0;
  EXPECT_EQ(sums.pairs, (3 * 600) - 4);
  EXPECT_NEAR(sums.log_sizes[0], std::log(heard.norm()), 1e-5);
}

TEST(QueriedStores, LeastSquaresReadsAsIfAQuerysOwnKeyHadNeverBeenStored) {
  for (const int count : {5, 30}) {
    const Matrix keys = random_keys({3, 0, 8}, 0, count);
    const Matrix query = keys.bottomRows(1);
    const Matrix others = keys.topRows(count - 1);
    const Projections passed =
        project_queries(least_squares_map(keys), query, {{{{2}}, count - 1}}, keys, std::nullopt);
    const Projections absent =
        project_queries(least_squares_map(others), query, {{{{2}}}}, others, std::nullopt);
    EXPECT_NEAR(passed.signal, absent.signal, 1e-9) << count;
    EXPECT_NEAR(passed.interference, absent.interference, 1e-9) << count;
  }
}

}  // namespace
}  // namespace mm
