#include "keys/retrieval/passes.hpp"

#include <algorithm>
#include <memory>

#include "keys/retrieval/projecting.hpp"
#include "keys/retrieval/scores.hpp"
#include "keys/retrieval/stores.hpp"

namespace mm {
namespace {

/// Enough keys that sending and rounding the queries is a small part of a task.
constexpr int kFewestRankedKeys = 4096;
constexpr int kFewestGatedKeys = 1024;

void add_gates(Operation& operation, const Matched& matched, QuerySums& sums) {
  const int queries = matched.query_count();
  operation.then([&, queries] {
    add_blocks(queries, kQueriesPerTask, sums.answers, [&](Slice block, const auto& before) {
      std::vector<int> sought;
      for (const Judged& judged : block.of(matched.judged))
        sought.push_back(judged.answers[0].place);
      return operation.send({}, sum_answers, block.of(matched.queries.vectors),
                            given_rows(matched.keys.vectors).at(sought), sums.sharpness, before);
    });
  });
  const std::vector<Slice> parts =
      slices(curve_sizes(matched.key_count()), queries * work::pair(sums.dim), kFewestGatedKeys);
  sums.slices.resize(parts.size());
  operation.each(static_cast<int>(parts.size()), [&, queries, parts](int i) {
    const Slice part = parts[i];
    sums.ends.push_back(part.to);
    add_blocks(
        queries, kQueriesPerTask, sums.slices[i], [&, part](Slice block, const auto& before) {
          std::vector<Judged> within;
          for (const Judged& judged : block.of(matched.judged))
            within.push_back(judged.renumbered([&](int place) { return place - part.from; }));
          return operation.send(cost_of(work::pair(sums.dim) * block.size() * part.size()),
                                sum_wrong_keys, block.of(matched.queries.vectors), within,
                                part.of(matched.keys.vectors), sums.sharpness, before);
        });
  });
}

}  // namespace

// Products in 16 bits cost a third.
double ranking_work(const std::vector<int>& dims) {
  double total = 0;
  for (const int dim : dims) total += (dim / 3.0) + 4;
  return total;
}

void add_ranking(Operation& operation, const Matched& matched, const std::vector<int>& dims,
                 const std::function<void(const std::vector<Standings>&)>& take) {
  // For each block, at each dim.
  const auto found = std::make_shared<std::vector<std::vector<Standings>>>();
  for (const Slice block : slices({matched.query_count()}, INFINITY, kQueriesPerTask)) {
    operation.each(block.size(), [=, &matched](int i) {
      if (i == 0) found->emplace_back(dims.size());
      for (size_t at = 0; Standings& standings : found->back()) {
        standings.dim = dims[at++];
        enter_query(standings, &matched.queries.vectors(block.from + i, 0),
                    matched.judged[block.from + i], matched.keys);
      }
    });
    const double each = block.size() * ranking_work(dims);
    const std::vector<Slice> parts =
        slices({matched.key_count()}, each + (60 * matched.dim()), kFewestRankedKeys);
    each_slice(operation, parts, [=, &operation, &matched](Slice part) {
      std::vector<int> own;
      for (const Judged& judged : block.of(matched.judged)) own.push_back(judged.own - part.from);
      const auto rows = part.of(matched.keys.rows);
      operation
          .send(cost_of(part.size() * each), rank_answers, block.of(matched.queries.vectors), own,
                {part.of(matched.keys.vectors), {rows.begin(), rows.end()}}, found->back())
          .then([found](const std::vector<Standings>& more) {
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

void add_queried_stores(Operation& operation, const Matched& matched, double sharpness, int rank,
                        std::vector<StoreReport>& into) {
  const auto sums = std::make_shared<QuerySums>();
  sums->dim = matched.dim();
  sums->sharpness = sharpness;
  for (const int size : curve_sizes(matched.key_count())) sums->memories.push_back(size);
  add_gates(operation, matched, *sums);
  add_projections(operation, matched, rank, *sums);
  // Capturing the sums here keeps them alive through the earlier stages.
  operation.then(
      [&operation, &into, sums] { operation.send({}, report_queried_stores, *sums).into(into); });
}

}  // namespace mm
