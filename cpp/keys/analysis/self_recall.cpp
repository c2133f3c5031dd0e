#include <algorithm>
#include <memory>

#include "keys/analysis/analysis.hpp"
#include "keys/analysis/close_pairs.hpp"
#include "keys/leverage.hpp"

namespace mm {
namespace {

/// The most queries that one task carries.
constexpr int kQueryBlock = 4096;
constexpr int kFewestPairedKeys = 1024;

/// The work of the first `to` keys, each of which meets the queries before it.
double pair_work(double to, double queries, int dim) {
  const double among = std::min(to, queries);
  return ((among * among / 2) + ((to - among) * queries)) * work::pair(dim);
}

/// Small subsets are sent whole and query every key. Large ones are streamed into KᵀK.
bool is_small(int size, int count, int dim) {
  return size <= std::max(count > kQueryBlock ? kSampledQueries : count, dim);
}

double subset_work(int size, int count, int dim) {
  return work::least_squares(size, dim) * pooled_keys(size, count) / size;
}

double solving_work(int queries, int dim) {
  return work::least_squares(kSampledQueries, dim) * queries / kSampledQueries;
}

std::vector<KeyPair> close_within(const std::vector<KeyPair>& close, Slice queries, Slice keys) {
  std::vector<KeyPair> within;
  const auto earlier = [&](const KeyPair& pair) { return pair.key < keys.from; };
  for (auto pair = std::partition_point(close.begin(), close.end(), earlier);
       pair != close.end() && pair->key < keys.to; ++pair) {
    if (pair->query >= queries.from && pair->query < queries.to) within.push_back(*pair);
  }
  return within;
}

void add_pairs(Operation& operation, const PreparedKeys& keys, KeySums& sums) {
  const std::vector<Slice> parts =
      slices(curve_sizes(keys.count()), sums.queries * work::pair(keys.dim()), kFewestPairedKeys);
  sums.slices.resize(parts.size());
  operation.each(static_cast<int>(parts.size()), [&, parts](int i) {
    const Slice part = parts[i];
    const int queries = std::min(part.to, sums.queries);
    const double all =
        pair_work(part.to, sums.queries, sums.dim) - pair_work(part.from, sums.queries, sums.dim);
    add_blocks(queries, kQueryBlock, sums.slices[i],
               [&, part, queries, all](Slice block, const auto& before) {
                 const PairTile tile = {block.from,   part.from,
                                        sums.queries, sums.sharpness,
                                        sums.listed,  close_within(sums.close, block, part)};
                 return operation.send(cost_of(all * block.size() / queries), sum_pairs,
                                       block.of(keys.vectors), part.of(keys.vectors), tile, before);
               });
  });
}

/// The whole store is read with all the queries, and the subsets on the way with a sample.
void add_large_subsets(Operation& operation, const PreparedKeys& keys,
                       const std::vector<int>& sizes, KeySums& sums, Vector& spectrum) {
  const auto found = std::make_shared<std::vector<Leverages>>(sizes.size());
  const auto read = [&, found](size_t place, const Matrix& total) {
    const bool whole = place + 1 == found->size();
    const auto key_gram = std::make_shared<Matrix>(total);
    add_blocks(whole ? sums.queries : kSampledQueries, kQueryBlock, (*found)[place],
               [&, key_gram](Slice block, const auto& before) {
                 return operation.send(cost_of(solving_work(block.size(), sums.dim)),
                                       least_squares_of_sample, *key_gram,
                                       in_doubles(block.of(keys.vectors)), before);
               });
    if (!whole) return;
    operation.send(cost_of(work::eigenvalues(sums.dim)), energy_spectrum, total, sums.dim)
        .into(spectrum);
  };
  add_grams(
      operation, sums.dim, [&keys](Slice part) { return part.of(keys.vectors); }, sizes, read);
  operation.then([&sums, found] {
    for (const Leverages& leverages : *found) sums.least_squares.push_back(leverages.ratio);
  });
}

}  // namespace

int pooled_keys(int memories, int count) {
  return std::max(memories, std::min(count, kSampledQueries));
}

double self_recall_work(int count, int dim, const AnalysisSetup& setup) {
  const int queries = setup.queries_among(count, dim);
  double total = pair_work(count, queries, dim) + work::eigenvalues(std::min(count, dim));
  if (queries < count) total += close_pairs_work(count, dim);
  for (const int size : curve_sizes(count)) {
    total += is_small(size, count, dim)
                 ? subset_work(size, count, dim)
                 : solving_work(size == count ? queries : kSampledQueries, dim);
  }
  return total + (is_small(count, count, dim) ? 0 : count * work::product(dim));
}

void add_self_recall(Operation& operation, const PreparedKeys& keys, const AnalysisSetup& setup,
                     KeySums& sums, Vector& spectrum) {
  const int count = keys.count();
  const int dim = keys.dim();
  sums = {dim, setup.queries_among(count, dim), setup.sharpness, {}, {}, {}, setup.pairs};
  std::vector<int> small;
  std::vector<int> large;
  for (const int size : curve_sizes(count)) {
    sums.memories.push_back(size);
    (is_small(size, count, dim) ? small : large).push_back(size);
  }
  if (sums.queries < count) add_close_pairs(operation, keys, setup.seed, sums.close);
  add_pairs(operation, keys, sums);
  operation.each(static_cast<int>(small.size()), [&, count, dim, small](int i) {
    operation
        .send(cost_of(subset_work(small[i], count, dim)), least_squares_ratio_of_subsets,
              in_doubles(Slice{0, pooled_keys(small[i], count)}.of(keys.vectors)), small[i])
        .then([&](double ratio) { sums.least_squares.push_back(ratio); });
  });
  if (!large.empty()) return add_large_subsets(operation, keys, large, sums, spectrum);
  operation.then([&, count, dim] {
    operation
        .send(cost_of(work::eigenvalues(std::min(count, dim))), spectrum_of_keys,
              in_doubles(Slice{0, count}.of(keys.vectors)))
        .into(spectrum);
  });
}

}  // namespace mm
