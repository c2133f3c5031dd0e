// Where each query's answers stand among a slice of the keys, by cosine.
//
// The products are taken in 16 bits. Any key that rounding could have put
// on the wrong side of the answer is compared again in double precision, so the ranks are exact.
#pragma once

#include <vector>

#include "keys/given_keys.hpp"
#include "keys/retrieval/judgements.hpp"
#include "serial.hpp"

namespace mm {

/// No score looks further down.
constexpr int kScoredRanks = 10;

struct RankedAnswer {
  int row = 0;
  double similarity = 0;
  float grade = 1;
  int ahead = 0;  ///< How many keys come before it.

  MM_SERIALISED(row, similarity, grade, ahead)
};

/// For some queries. Of keys at the same cosine, the earlier row comes first.
struct Standings {
  int dim = 0;  ///< How many leading coordinates count. A vector of zeros has cosine 0 with all.
  std::vector<RankedAnswer> answers;  ///< Each query's nearest ten at most, nearest first.
  std::vector<int> starts = {0};      ///< Where each query's begin, and where the last ones end.
  std::vector<int> nearest;           ///< The row that comes first, which may be an answer's.
  std::vector<double> nearest_similarity;

  [[nodiscard]] int queries() const { return static_cast<int>(nearest.size()); }

  MM_SERIALISED(dim, answers, starts, nearest, nearest_similarity)
};

/// Adds a query, as it stands before it has met any keys but its answers.
void enter_query(Standings& standings, const float* query, const Judged& judged,
                 const NumberedRows& keys);

/// What these `keys` add to each of the standings, whatever was counted before. `own` has the place
/// among them of the key that each query passes over, and may lie outside them.
std::vector<Standings> rank_answers(const FloatMatrix& queries, const std::vector<int>& own,
                                    const NumberedRows& keys, std::vector<Standings> standings);

/// Makes `row` the query's nearest, if it comes before the one that is.
void offer_nearest(Standings& standings, int query, int row, double similarity);

}  // namespace mm
