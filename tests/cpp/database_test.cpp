#include "training/database.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <stdexcept>
#include <vector>

#include "matrix.hpp"
#include "training/decomposition.hpp"

namespace mm {
namespace {

constexpr int kBarn = 0;
constexpr int kWood = 1;

/// Where the owl, bat, mouse and fox sleep and feed.
Database barn_animals() {
  return {4, 2, 2, {kBarn, kWood, kBarn, kBarn, kBarn, kBarn, kWood, kWood}};
}

/// Small, with gaps, and with few enough objects for patterns to arise.
Database any_database() {
  Database database{*rc::gen::inRange(1, 10), *rc::gen::inRange(1, 6), *rc::gen::inRange(1, 5), {}};
  database.answers = *rc::gen::container<std::vector<int>>(
      database.subjects * database.predicates,
      rc::gen::resize(100, rc::gen::inRange(kNoObject, database.objects)));
  database.answers[0] = 0;
  return database;
}

/// The dense tensor, with a row for each subject and the predicates' slices side by side.
Matrix dense_tensor(const Database& database) {
  Matrix tensor = Matrix::Zero(database.subjects, database.predicates * database.objects);
  for (int s = 0; s < database.subjects; ++s) {
    for (int p = 0; p < database.predicates; ++p) {
      const int object = database.answer(s, p);
      if (object != kNoObject) tensor(s, p * database.objects + object) = 1;
    }
  }
  return tensor;
}

Matrix sum_of_terms(const Database& database, const std::vector<Term>& terms) {
  Matrix tensor = Matrix::Zero(database.subjects, database.predicates * database.objects);
  for (const Term& term : terms) {
    for (const int s : term.subjects) {
      for (const int p : term.predicates) {
        tensor(s, p * database.objects + term.object) += 1;
        if (term.instead_of != kNoObject) tensor(s, p * database.objects + term.instead_of) -= 1;
      }
    }
  }
  return tensor;
}

TEST(RankBounds, TheBarnAnimalsLieBetweenThreeAndFour) {
  const RankBounds bounds = rank_bounds(barn_animals());
  EXPECT_EQ(bounds.by_subject, 5);
  EXPECT_EQ(bounds.by_predicate, 4);
  EXPECT_EQ(bounds.upper, 4);
  EXPECT_EQ(bounds.lower, 3);
}

TEST(Decomposition, TwoRulesAndAnExceptionHoldTheBarnAnimals) {
  const std::vector<Term> terms = decompose(barn_animals());
  ASSERT_EQ(terms.size(), 3U);
  EXPECT_EQ(terms[0].subjects, (std::vector<int>{0, 1, 2}));
  EXPECT_EQ(terms[0].object, kBarn);
  EXPECT_EQ(terms[1].subjects, std::vector<int>{3});
  EXPECT_EQ(terms[2].object, kWood);
  EXPECT_EQ(terms[2].instead_of, kBarn);
}

RC_GTEST_PROP(RankBounds, MatchTheRanksOfDenseSlicesAndFlattenings, ()) {
  const Database database = any_database();
  const auto [subjects, predicates, objects, answers] = database;
  const Matrix tensor = dense_tensor(database);
  Matrix by_predicate(predicates, subjects * objects);
  Matrix by_object(subjects * predicates, objects);
  int subject_sum = 0;
  int predicate_sum = 0;
  for (int s = 0; s < subjects; ++s) {
    for (int p = 0; p < predicates; ++p) {
      for (int o = 0; o < objects; ++o) {
        by_predicate(p, s * objects + o) = tensor(s, p * objects + o);
        by_object(s * predicates + p, o) = tensor(s, p * objects + o);
      }
    }
    subject_sum += rank(by_object.middleRows(s * predicates, predicates));
  }
  for (int p = 0; p < predicates; ++p)
    predicate_sum += rank(tensor.middleCols(p * objects, objects));

  const RankBounds bounds = rank_bounds(database);
  RC_ASSERT(bounds.by_subject == subject_sum);
  RC_ASSERT(bounds.by_predicate == predicate_sum);
  RC_ASSERT(bounds.lower == std::max({rank(tensor), rank(by_predicate), rank(by_object)}));
}

RC_GTEST_PROP(Decomposition, IsExactAndLiesBetweenTheBounds, ()) {
  const Database database = any_database();
  const RankBounds bounds = rank_bounds(database);
  const std::vector<Term> terms = decompose(database);
  const int count = static_cast<int>(terms.size());
  RC_ASSERT((sum_of_terms(database, terms) - dense_tensor(database)).cwiseAbs().maxCoeff() == 0);
  RC_ASSERT(bounds.lower <= count);
  RC_ASSERT(count <= bounds.upper);
  RC_ASSERT(bounds.upper <= database.facts());
}

TEST(Decomposition, FindsOneRuleForEachTownWhenNobodyMoves) {
  Database database{60, 3, 30, {}};
  for (int pair = 0; pair < 180; ++pair) database.answers.push_back(pair / 3 % 30);
  EXPECT_EQ(rank_bounds(database).upper, 60);
  EXPECT_EQ(decompose(database).size(), 30U);
}

TEST(RandomDatabase, CanGiveEachPredicateItsOwnObjects) {
  const Database database = random_database({80, 4, 32, true, 1});
  for (int s = 0; s < 80; ++s) {
    for (int p = 0; p < 4; ++p) EXPECT_EQ(database.answer(s, p) / 8, p);
  }
  EXPECT_EQ(rank_bounds(database).upper, 32);
}

TEST(Database, RefusesWhatIsInconsistentEmptyOrTooLarge) {
  EXPECT_THROW(check_database({2, 1, 2, {0}}), std::invalid_argument);
  EXPECT_THROW(check_database({2, 1, 2, {0, 2}}), std::invalid_argument);
  EXPECT_THROW(check_database({1, 1, 1, {kNoObject}}), std::invalid_argument);
  EXPECT_THROW(random_database({256, 9, 4, false, 0}), std::invalid_argument);
}

TEST(ArgmaxCircle, TurnsRankTwoIntoTheIdentity) {
  for (const int count : {3, 8, 64}) {
    const ArgmaxCircle circle = argmax_circle(count);
    EXPECT_EQ(circle.score_rank, 2);
    EXPECT_EQ(circle.winner_rank, count);
    EXPECT_EQ(circle.winners.trace(), count);
  }
}

}  // namespace
}  // namespace mm
