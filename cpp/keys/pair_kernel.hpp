// One pass over pairs of given keys, which feeds every gate, the histogram and the closest pairs.
//
// The queries are a prefix of the keys. Each key meets only the queries before it, so a pair is
// seen once; a pair of two queries interferes in both directions and so counts twice.
#pragma once

#include <optional>
#include <vector>

#include "matrix.hpp"
#include "serial.hpp"

namespace mm {

constexpr int kSimilarityBins = 200;

/// Two positions among the shuffled keys.
struct KeyPair {
  int query = 0;
  int key = 0;
  float similarity = 0;

  MM_SERIALISED(query, key, similarity)
};

/// Inserts `pair` if it is new and among the `listed` closest. In a tie, the earlier pair comes
/// first.
void rank_pair(const KeyPair& pair, int listed, std::vector<KeyPair>& closest);

struct PairSums {
  int end = 0;  ///< The slice stops short of this position.
  /// For each of `all_stores()`, ln of the interference summed over the queries. It is −∞ where
  /// there is none, and for least squares.
  std::vector<double> log_interference;
  std::vector<double> histogram;  ///< Pairs in each of the equal bins from −1 to 1.
  std::vector<KeyPair> closest;   ///< Closest first.

  MM_SERIALISED(end, log_interference, histogram, closest)
};

/// Where a block of the queries and a slice of the keys lie among all the unit keys.
struct PairTile {
  int first_query = 0;
  int first_key = 0;
  int queries = 0;  ///< In all the blocks.
  double sharpness = 0;
  int listed = 0;  ///< How many closest pairs to keep.

  /// Pairs that the gates leave out, since they are summed apart. By rising key and then query.
  std::vector<KeyPair> skipped = {};

  MM_SERIALISED(first_query, first_key, queries, sharpness, listed, skipped)
};

/// Adds to what earlier blocks of queries found in the same slice, if there were any.
PairSums sum_pairs(const FloatMatrix& queries, const FloatMatrix& keys, const PairTile& tile,
                   const std::optional<PairSums>& before = std::nullopt);

}  // namespace mm
