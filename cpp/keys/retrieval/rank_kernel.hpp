// Where each query's answer stands among a slice of the keys, by cosine.
//
// The products are taken in 16 bits, which is twice as fast. Any key that rounding could have put
// on the wrong side of the answer is compared again in double precision, so the ranks are exact.
#pragma once

#include <vector>

#include "keys/given_keys.hpp"
#include "serial.hpp"

namespace mm {

/// An entry for each query. Of keys at the same cosine, the earlier row comes first.
struct Standings {
  std::vector<int> ahead;  ///< How many keys come before the answer.
  std::vector<double> answer_similarity;
  std::vector<int> nearest;  ///< The row that comes first, which may be the answer's.
  std::vector<double> nearest_similarity;

  MM_SERIALISED(ahead, answer_similarity, nearest, nearest_similarity)
};

/// One standing for each of `dims`, from that many leading coordinates. `answers` has the key that
/// each query seeks. A vector of zeros has cosine 0 with everything.
std::vector<Standings> rank_answers(const FloatMatrix& queries, const NumberedRows& answers,
                                    const NumberedRows& keys, const std::vector<int>& dims);

/// Makes `row` the query's nearest, if it comes before the one that is.
void offer_nearest(Standings& standings, int query, int row, double similarity);

}  // namespace mm
