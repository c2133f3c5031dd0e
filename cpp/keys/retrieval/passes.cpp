#include "keys/retrieval/passes.hpp"

#include <algorithm>
#include <memory>

#include "keys/analysis/analysis.hpp"
#include "keys/leverage.hpp"
#include "keys/retrieval/scores.hpp"
#include "keys/retrieval/stores.hpp"

namespace mm {
namespace {

constexpr int kQueriesPerTask = 1024;
/// Enough keys that sending and rounding the queries is a small part of a task.
constexpr int kFewestRankedKeys = 4096;
constexpr int kFewestGatedKeys = 512;

FloatMatrix rows_at(const NumberedRows& all, std::span<const int> places) {
  return given_rows(all.vectors).at(places);
}

std::vector<int> entries_at(const std::vector<int>& list, std::span<const int> places) {
  std::vector<int> entries;
  for (const int place : places) entries.push_back(list[place]);
  return entries;
}

void add_gates(Operation& operation, const Matched& matched, QuerySums& sums) {
  const int queries = matched.query_count();
  operation.then([&, queries] {
    add_blocks(queries, kQueriesPerTask, sums.answers, [&](Slice block, const auto& before) {
      return operation.send({}, sum_answers, block.of(matched.queries.vectors),
                            rows_at(matched.keys, block.of(matched.places)), sums.sharpness,
                            before);
    });
  });
  const std::vector<Slice> parts =
      slices(curve_sizes(matched.key_count()), queries * work::pair(sums.dim), kFewestGatedKeys);
  sums.slices.resize(parts.size());
  operation.each(static_cast<int>(parts.size()), [&, queries, parts](int i) {
    const Slice part = parts[i];
    sums.ends.push_back(part.to);
    add_blocks(queries, kQueriesPerTask, sums.slices[i],
               [&, part](Slice block, const auto& before) {
                 std::vector<int> places;
                 for (const int place : block.of(matched.places))
                   places.push_back(place - part.from);
                 return operation.send(cost_of(work::pair(sums.dim) * block.size() * part.size()),
                                       sum_wrong_keys, block.of(matched.queries.vectors), places,
                                       part.of(matched.keys.vectors), sums.sharpness, before);
               });
  });
}

/// Least squares. The whole store is read with every query, and a subset with some whose answers it
/// holds.
class Projecting {
 public:
  Projecting(Operation& operation, const Matched& matched, std::vector<Projections>& into)
      : operation_(operation),
        matched_(matched),
        sizes_(curve_sizes(matched.key_count())),
        into_(into) {
    std::vector<int> rank_of(matched.key_count());
    for (const int place : matched.places) rank_of[place] = 1;
    for (const int sought : {1, 0}) {
      for (int place = 0; place < matched.key_count(); ++place) {
        if (rank_of[place] == sought) order_.push_back(place);
      }
    }
    for (int rank = 0; const int place : order_) rank_of[place] = rank++;
    ranks_ = entries_at(rank_of, matched.places);

    into.resize(sizes_.size());
    const auto large =
        std::upper_bound(sizes_.begin(), sizes_.end(), std::max(matched.dim(), kSampledQueries));
    const auto small = static_cast<int>(large - sizes_.begin());
    operation.each(small, [this](int place) { send_small(place); });
    add_grams(
        operation, matched.dim(), [this](Slice part) { return keys(part); }, {large, sizes_.end()},
        [this, small](size_t i, const Matrix& key_gram) {
          read(operation_.send(cost(), least_squares_map_of_gram, key_gram),
               small + static_cast<int>(i));
        });
  }

 private:
  [[nodiscard]] Cost cost(double done = 0) const {
    return {done,
            cost_of(work::least_squares(kSampledQueries + matched_.dim(), matched_.dim())).slow};
  }

  [[nodiscard]] FloatMatrix keys(Slice part) const {
    return rows_at(matched_.keys, part.of(order_));
  }

  /// The queries whose answers are among the first `size` keys: a sample, unless `all`.
  [[nodiscard]] std::vector<int> queries_within(int size, bool all) const {
    std::vector<int> chosen;
    for (int query = 0; query < matched_.query_count(); ++query) {
      if (ranks_[query] < size && (all || chosen.size() < kSampledQueries)) chosen.push_back(query);
    }
    return chosen;
  }

  void send_small(int place) {
    const int size = sizes_[place];
    const int pooled = pooled_keys(size, matched_.key_count());
    const Matrix stored = in_doubles(keys({0, pooled}));
    if (size == matched_.key_count())
      return read(operation_.send(cost(), least_squares_map, stored), place);
    const std::vector<int> chosen = queries_within(pooled - (pooled % size), false);
    operation_
        .send(cost(), project_on_subsets, stored, size,
              in_doubles(rows_at(matched_.queries, chosen)), entries_at(ranks_, chosen))
        .into(into_[place]);
  }

  void read(const Operation::Awaited<Matrix>& fitted, int place) {
    fitted.then([this, place](Matrix& found) {
      const bool whole = sizes_[place] == matched_.key_count();
      const auto map = std::make_shared<Matrix>(std::move(found));
      const std::vector<int> chosen = queries_within(sizes_[place], whole);
      add_blocks(static_cast<int>(chosen.size()), kQueriesPerTask, into_[place],
                 [=, this](Slice block, const auto& before) {
                   const std::vector<int> answers = entries_at(matched_.places, block.of(chosen));
                   return operation_.send(
                       cost(whole ? 2 * block.size() * work::product(matched_.dim()) : 0),
                       project_queries, *map,
                       in_doubles(rows_at(matched_.queries, block.of(chosen))),
                       in_doubles(rows_at(matched_.keys, answers)), before);
                 });
    });
  }

  Operation& operation_;
  const Matched& matched_;
  std::vector<int> sizes_;
  std::vector<Projections>& into_;
  /// The keys' places with the answers first, so that every prefix holds some queries' answers.
  std::vector<int> order_;
  std::vector<int> ranks_;  ///< Of each query's answer, in that order.
};

}  // namespace

// Products in 16 bits cost half.
double ranking_work(const std::vector<int>& dims) {
  double total = 0;
  for (const int dim : dims) total += (dim / 2.0) + 4;
  return total;
}

void add_ranking(Operation& operation, const Matched& matched, const std::vector<int>& dims,
                 const std::function<void(const std::vector<Standings>&)>& take) {
  // For each block, at each dim.
  const auto found = std::make_shared<std::vector<std::vector<Standings>>>();
  for (const Slice block : slices({matched.query_count()}, INFINITY, kQueriesPerTask)) {
    const double each = block.size() * ranking_work(dims);
    const std::vector<Slice> parts =
        slices({matched.key_count()}, each + (60 * matched.dim()), kFewestRankedKeys);
    each_slice(operation, parts, [=, &operation, &matched](Slice part) {
      const NumberedRows& keys = matched.keys;
      const auto sought = block.of(matched.places);
      const auto rows = part.of(keys.rows);
      operation
          .send(cost_of(part.size() * each), rank_answers, block.of(matched.queries.vectors),
                {rows_at(keys, sought), entries_at(keys.rows, sought)},
                {part.of(keys.vectors), {rows.begin(), rows.end()}}, dims)
          .then([found, part](const std::vector<Standings>& more) {
            if (part.from == 0) return found->push_back(more);
            found->back() = merge_standings(std::move(found->back()), more);
          });
    });
  }
  operation.each(static_cast<int>(dims.size()), [found, take](int at) {
    std::vector<Standings> blocks;
    for (std::vector<Standings>& block : *found) blocks.push_back(std::move(block[at]));
    take(blocks);
  });
}

double queried_stores_work(int keys, int queries, int dim) {
  return (work::pair(dim) * keys * queries) + ((keys + (2.0 * queries)) * work::product(dim));
}

void add_queried_stores(Operation& operation, const Matched& matched, double sharpness,
                        std::vector<StoreReport>& into) {
  const auto sums = std::make_shared<QuerySums>();
  sums->dim = matched.dim();
  sums->sharpness = sharpness;
  for (const int size : curve_sizes(matched.key_count())) sums->memories.push_back(size);
  add_gates(operation, matched, *sums);
  const auto projecting = std::make_shared<Projecting>(operation, matched, sums->least_squares);
  // Capturing both here keeps them alive through the earlier stages.
  operation.then([&operation, &into, held = std::pair(sums, projecting)] {
    operation.send({}, report_queried_stores, *held.first).into(into);
  });
}

}  // namespace mm
