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

  const NumberedRows answers = numbered_from(keys.topRows(asked), 0);
  const Standings found = merge_standings(
      rank_answers(queries, answers, numbered_from(keys.topRows(cut), 0), {kept}),
      rank_answers(queries, answers, numbered_from(keys.bottomRows(count - cut), cut), {kept}))[0];
  for (int query = 0; query < asked; ++query) {
    Vector scores(count);
    for (int key = 0; key < count; ++key) {
      scores[key] = keys.row(key).head(kept).normalized().dot(
          queries.row(query).head(kept).cast<double>().normalized());
    }
    RC_ASSERT(found.ahead[query] == (scores.array() > scores[query]).count());
    RC_ASSERT(scores[found.nearest[query]] == scores.maxCoeff());
    RC_ASSERT(std::abs(found.answer_similarity[query] - scores[query]) < 1e-9);
  }
}

TEST(SearchScores, CountTheTenthPlaceButNotTheEleventh) {
  const std::vector<Standings> blocks = {{{0, 9}, {0.9, 0.2}, {0, 5}, {0.9, 0.8}},
                                         {{10}, {0.1}, {7}, {0.6}}};
  const SearchScores scores = score_search(blocks);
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

TEST(QueriedStores, AQueryHearsEveryKeyButItsAnswer) {
  const Matrix keys = random_keys({2, 0, 5}, 0, 600);
  const Matrix queries = random_keys({2, 1, 5}, 0, 3);
  const std::vector<int> places = {0, 555, 900};
  const GateSums sums =
      sum_wrong_keys(queries.cast<float>(), places, keys.cast<float>(), 2, std::nullopt);
  Matrix heard = multiply(queries, keys.transpose());
  heard(0, 0) = heard(1, 555) = 0;
  EXPECT_EQ(sums.pairs, (3 * 600) - 2);
  EXPECT_NEAR(sums.log_sizes[0], std::log(heard.norm()), 1e-5);
}

}  // namespace
}  // namespace mm
