// The passes of a search, as tasks. A task holds one block of queries and one slice of keys, never
// all the pairs. Each function adds stages to an operation, and its arguments must outlive those.
#pragma once

#include <vector>

#include "keys/analysis/prepare.hpp"
#include "keys/report.hpp"
#include "keys/retrieval/rank_kernel.hpp"

namespace mm {

/// Queries and keys that have had the same treatment.
struct Matched {
  const NumberedRows& keys;
  const NumberedRows& queries;
  const std::vector<Judged>& judged;  ///< For each query, with its nearest answer first.

  [[nodiscard]] int key_count() const { return static_cast<int>(keys.rows.size()); }
  [[nodiscard]] int query_count() const { return static_cast<int>(judged.size()); }
  [[nodiscard]] int dim() const { return static_cast<int>(keys.vectors.cols()); }
};

/// The most queries that one task carries.
constexpr int kQueriesPerTask = 1024;

/// Of one query and one key.
double ranking_work(const std::vector<int>& dims);

/// `take` gets the standings of each block of the queries, for each of `dims` in turn.
void add_ranking(Operation& operation, const Matched& matched, const std::vector<int>& dims,
                 const std::function<void(const std::vector<Standings>&)>& take);

double queried_stores_work(int keys, int queries, int dim);

/// Every store, read with the given queries. The keys span `rank` directions.
void add_queried_stores(Operation& operation, const Matched& matched, double sharpness, int rank,
                        std::vector<StoreReport>& into);

}  // namespace mm
