// Ranks made visible: a database as a sum of terms, and what argmax does to a matrix's rank.
#pragma once

#include <vector>

#include "matrix.hpp"
#include "training/database.hpp"

namespace mm {

/// One rank-1 term: (sum of subjects) ⊗ (sum of predicates) ⊗ (object − instead_of).
/// A rule has no `instead_of`; an exception corrects a rule that claimed too much.
struct Term {
  std::vector<int> subjects;
  std::vector<int> predicates;
  int object = kNoObject;
  int instead_of = kNoObject;
};

/// Terms that sum exactly to the database's tensor: rules, widest first, then exceptions.
/// There are never more than `rank_bounds(database).upper`. The search is greedy, so the count is
/// the rank only if it meets the lower bound.
std::vector<Term> decompose(const Database& database);

/// Unit vectors spaced evenly round a circle: the smallest case of argmax raising a rank.
struct ArgmaxCircle {
  Pairs vectors;
  Matrix scores;   ///< Their Gram matrix.
  Matrix winners;  ///< 1 at each row's highest score, 0 elsewhere.
  int score_rank = 0;
  int winner_rank = 0;
};

/// `count` is 3 to 64.
ArgmaxCircle argmax_circle(int count);

}  // namespace mm
