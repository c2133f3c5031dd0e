// One pass over pairs of given keys, which feeds every gate, the histogram and the closest pairs.
//
// The queries are a prefix of the keys. Each key meets only the queries before it, so a pair is
// seen once; a pair of two queries interferes in both directions and so counts twice.
#pragma once

#include <vector>

#include "matrix.hpp"

namespace mm {

constexpr int kSimilarityBins = 200;
constexpr int kClosestPairs = 10;

/// Two positions among the shuffled keys.
struct KeyPair {
  int query = 0;
  int key = 0;
  float similarity = 0;
};

/// Gives `pair` its place among the closest, if it has earned one. Of equals, the earlier leads.
void rank_pair(const KeyPair& pair, std::vector<KeyPair>& closest);

struct PairSums {
  int end = 0;  ///< The slice stops short of this position.
  /// For each of `all_stores()`, ln of the interference summed over the queries. It is −∞ where
  /// there is none, and for least squares.
  std::vector<double> log_interference;
  std::vector<double> histogram;  ///< Pairs in each of the equal bins from −1 to 1.
  std::vector<KeyPair> closest;   ///< Closest first.
};

/// `keys` is the slice of the unit keys that starts at position `first`, and `queries` holds at
/// least those queries that come before its end.
PairSums sum_pairs(const FloatMatrix& queries, const FloatMatrix& keys, int first,
                   double sharpness);

}  // namespace mm
