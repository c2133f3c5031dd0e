#include "keys/retrieval/scores.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "checks.hpp"

namespace mm {

std::vector<Standings> merge_standings(std::vector<Standings> total,
                                       const std::vector<Standings>& more) {
  for (size_t i = 0; i < total.size(); ++i) {
    for (size_t at = 0; at < more[i].answers.size(); ++at) {
      total[i].answers[at].ahead += more[i].answers[at].ahead;
    }
    for (int query = 0; query < more[i].queries(); ++query) {
      offer_nearest(total[i], query, more[i].nearest[query], more[i].nearest_similarity[query]);
    }
  }
  return total;
}

double discounted(double grade, int ahead) {
  return ahead < kScoredRanks ? grade / std::log2(ahead + 2) : 0;
}

SearchScores score_search(const std::vector<Standings>& blocks, const std::vector<Judged>& judged,
                          int unanswerable) {
  if (judged.empty()) refuse("the number of queries", "at least 1", 0);
  SearchScores sums{};
  auto wanted = judged.begin();
  for (const Standings& block : blocks) {
    for (int query = 0; query < block.queries(); ++query, ++wanted) {
      const int ahead = block.answers[block.starts[query]].ahead;
      sums.top1 += ahead < 1 ? 1 : 0;
      sums.top10 += ahead < kScoredRanks ? 1 : 0;
      sums.mean_reciprocal_rank += 1.0 / (ahead + 1);
      for (int i = block.starts[query]; i < block.starts[query + 1]; ++i) {
        const RankedAnswer& answer = block.answers[i];
        sums.ndcg10 += discounted(answer.grade, answer.ahead) / wanted->ideal_gain;
        sums.recall10 += answer.ahead < kScoredRanks ? 1.0 / wanted->relevant : 0;
      }
    }
  }
  const double queries = static_cast<double>(judged.size()) + unanswerable;
  return {sums.top1 / queries, sums.top10 / queries, sums.mean_reciprocal_rank / queries,
          sums.ndcg10 / queries, sums.recall10 / queries};
}

std::vector<Confusion> worst_confusions(const std::vector<Standings>& blocks, int most) {
  const auto worse = [](const Confusion& a, const Confusion& b) {
    if (a.rank != b.rank) return a.rank > b.rank;
    return a.nearest_similarity - a.similarity > b.nearest_similarity - b.similarity;
  };
  std::vector<Confusion> worst;
  int query = 0;
  for (const Standings& block : blocks) {
    for (int i = 0; i < block.queries(); ++i, ++query) {
      const RankedAnswer& answer = block.answers[block.starts[i]];
      if (answer.ahead == 0) continue;
      const Confusion one = {query,
                             answer.row,
                             answer.ahead + 1,
                             answer.similarity,
                             block.nearest[i],
                             block.nearest_similarity[i]};
      worst.insert(std::upper_bound(worst.begin(), worst.end(), one, worse), one);
      if (static_cast<int>(worst.size()) > most) worst.pop_back();
    }
  }
  return worst;
}

}  // namespace mm
