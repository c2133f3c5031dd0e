#include "keys/retrieval/scores.hpp"

#include <algorithm>
#include <cstddef>

#include "checks.hpp"

namespace mm {

std::vector<Standings> merge_standings(std::vector<Standings> total,
                                       const std::vector<Standings>& more) {
  for (size_t i = 0; i < total.size(); ++i) {
    for (int query = 0; query < static_cast<int>(more[i].ahead.size()); ++query) {
      total[i].ahead[query] += more[i].ahead[query];
      offer_nearest(total[i], query, more[i].nearest[query], more[i].nearest_similarity[query]);
    }
  }
  return total;
}

SearchScores score_search(const std::vector<Standings>& blocks) {
  SearchScores sums{};
  double queries = 0;
  for (const Standings& block : blocks) {
    for (const int ahead : block.ahead) {
      sums.top1 += ahead < 1 ? 1 : 0;
      sums.top10 += ahead < 10 ? 1 : 0;
      sums.mean_reciprocal_rank += 1.0 / (ahead + 1);
      ++queries;
    }
  }
  if (queries == 0) refuse("the number of queries", "at least 1", 0);
  return {sums.top1 / queries, sums.top10 / queries, sums.mean_reciprocal_rank / queries};
}

std::vector<Confusion> worst_confusions(const std::vector<Standings>& blocks, int most) {
  const auto worse = [](const Confusion& a, const Confusion& b) {
    if (a.rank != b.rank) return a.rank > b.rank;
    return a.nearest_similarity - a.similarity > b.nearest_similarity - b.similarity;
  };
  std::vector<Confusion> worst;
  int query = 0;
  for (const Standings& block : blocks) {
    for (size_t i = 0; i < block.ahead.size(); ++i, ++query) {
      if (block.ahead[i] == 0) continue;
      const Confusion one = {query, block.ahead[i] + 1, block.answer_similarity[i],
                             block.nearest[i], block.nearest_similarity[i]};
      worst.insert(std::upper_bound(worst.begin(), worst.end(), one, worse), one);
      if (static_cast<int>(worst.size()) > most) worst.pop_back();
    }
  }
  return worst;
}

}  // namespace mm
