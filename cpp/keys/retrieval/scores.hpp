// From the answers' standings to the usual measures of search.
#pragma once

#include <vector>

#include "keys/retrieval/rank_kernel.hpp"

namespace mm {

/// The standings of the same queries among the keys of both slices, at each dim.
std::vector<Standings> merge_standings(std::vector<Standings> total,
                                       const std::vector<Standings>& more);

/// How well the nearest keys, by cosine, answer the queries.
struct SearchScores {
  /// The share of queries whose nearest key is an answer.
  double top1;
  /// The share with an answer among the ten nearest.
  double top10;
  /// The mean of 1 over the first answer's rank.
  double mean_reciprocal_rank;
  /// nDCG@10: the grades of the ten nearest, each over log₂(rank + 1), against the best order's.
  double ndcg10;
  /// Recall@10: the mean share of a query's answers that are among the ten nearest.
  double recall10;
};

/// A query whose nearest key is no answer.
struct Confusion {
  /// A row of the queries, from 0.
  int query;
  /// The row of its nearest answer.
  int answer;
  /// That answer's place among the keys, from 1.
  int rank;
  /// The query's cosine with its answer.
  double similarity;
  /// The row of the key that came first.
  int nearest;
  double nearest_similarity;
};

/// Search with fewer dimensions. Any centring and whitening are those of the narrower keys.
struct ScoresAtDim {
  int dim;
  /// Keeping the keys' strongest principal directions.
  SearchScores pca;
  /// Keeping the first coordinates.
  SearchScores truncation;
};

/// How well a search for the nearest key answers the given queries.
struct Retrieval : SearchScores {
  /// The queries measured: those given, less any that is unjudged, has no direction, or whose
  /// answers are all missing or have none.
  int queries;
  /// The queries whose answers rank worst, worst first.
  std::vector<Confusion> confused;
  /// By rising dim, up to the keys' own.
  std::vector<ScoresAtDim> by_dim;
};

/// `blocks` are the standings of consecutive runs of the `judged` queries. So many more are
/// `unanswerable`: every key that was judged for them was found wrong. They score 0, as in
/// trec_eval.
SearchScores score_search(const std::vector<Standings>& blocks, const std::vector<Judged>& judged,
                          int unanswerable);

/// What an answer adds to the discounted gain, with so many keys `ahead` of it.
double discounted(double grade, int ahead);

/// At most `most`, by falling rank, and within a rank by how far the nearest key leads.
std::vector<Confusion> worst_confusions(const std::vector<Standings>& blocks, int most);

}  // namespace mm
