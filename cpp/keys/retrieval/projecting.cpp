#include "keys/retrieval/projecting.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <memory>

#include "keys/analysis/analysis.hpp"
#include "keys/leverage.hpp"

namespace mm {
namespace {

/// The search ends once it has the crossing between sizes that differ by this share.
constexpr double kCrossingSlack = 0.02;

/// The whole store is read with every query, and a subset with some whose answers it holds.
class Projecting {
 public:
  Projecting(Operation& operation, const Matched& matched)
      : operation_(operation), matched_(matched), ranks_(matched.key_count()) {
    for (const Judged& judged : matched.judged) {
      ranks_[judged.answers[0].place] = 1;
      carried_ += static_cast<double>(judged.answers.size()) / matched.query_count();
    }
    for (const int sought : {1, 0}) {
      for (int place = 0; place < matched.key_count(); ++place) {
        if (ranks_[place] == sought) order_.push_back(place);
      }
    }
    for (int rank = 0; const int place : order_) ranks_[place] = rank++;
  }

  /// `sizes` ascend.
  void measure(const std::vector<int>& sizes) {
    const auto large =
        std::upper_bound(sizes.begin(), sizes.end(), std::max(matched_.dim(), kSampledQueries));
    const auto small = static_cast<int>(large - sizes.begin());
    operation_.each(small, [this, sizes](int i) { send_small(sizes[i]); });
    add_grams(
        operation_, matched_.dim(), [this](Slice part) { return keys(part); }, {large, sizes.end()},
        [this, sizes, small](size_t i, const Matrix& key_gram) {
          read(operation_.send(cost(), least_squares_map_of_gram, key_gram), sizes[small + i]);
        });
    operation_.then([this] { narrow(); });
  }

  void write(QuerySums& into) const {
    for (const auto& [size, sums] : curve_) {
      into.projected_memories.push_back(size);
      into.projected_ratios.push_back(sums.ratio());
    }
  }

 private:
  void narrow() {
    const auto past =
        std::find_if(curve_.begin(), curve_.end(), [](auto& at) { return at.second.ratio() >= 1; });
    if (past == curve_.begin() || past == curve_.end()) return;
    const int below = std::prev(past)->first;
    if (past->first - below > std::max(1.0, kCrossingSlack * below))
      measure({(below + past->first) / 2});
  }

  [[nodiscard]] Cost cost(double done = 0) const {
    return {done,
            cost_of(work::least_squares(kSampledQueries + matched_.dim(), matched_.dim())).slow};
  }

  [[nodiscard]] FloatMatrix keys(Slice part) const {
    return given_rows(matched_.keys.vectors).at(part.of(order_));
  }

  [[nodiscard]] Matrix queries(std::span<const int> chosen) const {
    return in_doubles(given_rows(matched_.queries.vectors).at(chosen));
  }

  /// The queries whose answers are among the first `size` keys: a sample, unless `all`.
  [[nodiscard]] std::vector<int> queries_within(int size, bool all) const {
    std::vector<int> chosen;
    for (int query = 0; const Judged& judged : matched_.judged) {
      if (ranks_[judged.answers[0].place] < size && (all || chosen.size() < kSampledQueries)) {
        chosen.push_back(query);
      }
      ++query;
    }
    return chosen;
  }

  void send_small(int size) {
    const int pooled = pooled_keys(size, matched_.key_count());
    const Matrix stored = in_doubles(keys({0, pooled}));
    if (size == matched_.key_count())
      return read(operation_.send(cost(), least_squares_map, stored), size);
    const std::vector<int> chosen = queries_within(pooled - (pooled % size), false);
    std::vector<Judged> judged;
    for (const int query : chosen) {
      judged.push_back(matched_.judged[query].renumbered([&](int place) { return ranks_[place]; }));
    }
    operation_.send(cost(), project_on_subsets, stored, size, queries(chosen), judged)
        .into(curve_[size]);
  }

  void read(const Operation::Awaited<Matrix>& fitted, int size) {
    fitted.then([this, size](Matrix& found) {
      const bool whole = size == matched_.key_count();
      const auto map = std::make_shared<Matrix>(std::move(found));
      const std::vector<int> chosen = queries_within(size, whole);
      const int each = std::max(1, static_cast<int>(std::lround(kQueriesPerTask / carried_)));
      add_blocks(static_cast<int>(chosen.size()), each, curve_[size],
                 [=, this](Slice block, const auto& before) {
                   std::vector<int> places;
                   const auto carry = [&](int place) {
                     if (ranks_[place] >= size) return -1;
                     places.push_back(place);
                     return static_cast<int>(places.size()) - 1;
                   };
                   std::vector<Judged> judged;
                   for (const int query : block.of(chosen)) {
                     judged.push_back(matched_.judged[query].renumbered(carry));
                   }
                   return operation_.send(
                       cost(whole ? 2 * block.size() * work::product(matched_.dim()) : 0),
                       project_queries, *map, queries(block.of(chosen)), judged,
                       in_doubles(given_rows(matched_.keys.vectors).at(places)), before);
                 });
    });
  }

  Operation& operation_;
  const Matched& matched_;
  /// The keys' places with the answers first, so that every prefix holds some queries' answers.
  std::vector<int> order_;
  std::vector<int> ranks_;  ///< Of each place, in that order.
  double carried_ = 0;      ///< How many answers travel with a query, on average.
  std::map<int, Projections> curve_;
};

}  // namespace

void add_projections(Operation& operation, const Matched& matched, int rank, QuerySums& into) {
  std::vector<int> sizes = curve_sizes(matched.key_count());
  const auto spike = std::lower_bound(sizes.begin(), sizes.end(), rank);
  if (rank > 2 && *spike != rank) sizes.insert(spike, rank);
  const auto projecting = std::make_shared<Projecting>(operation, matched);
  projecting->measure(sizes);
  // Capturing it here keeps it alive through the earlier stages.
  operation.then([projecting, &into] { projecting->write(into); });
}

}  // namespace mm
