#include "keys/retrieval/stores.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "checks.hpp"
#include "keys/leverage.hpp"
#include "keys/pair_kernel.hpp"

namespace mm {
namespace {

// Few enough that their similarities are still in cache when the gates read them.
constexpr int kQueriesPerPass = 32;
constexpr int kKeysPerPass = 512;

// Queries that give their answers no weight have an infinite ratio, which JSON cannot hold.
constexpr double kLargestRatio = 1e100;

/// Σw² for every gate.
class GateTally {
 public:
  explicit GateTally(const std::optional<GateSums>& before) : sums_(all_stores().size()) {
    if (before) add(*before);
  }

  void add(const GateSums& more) {
    pairs_ += more.pairs;
    for (size_t i = 0; i < sums_.size(); ++i) sums_[i].add_log_size(more.log_sizes[i]);
  }

  void add(const float* similarities, int count, double sharpness) {
    pairs_ += count;
    for (size_t i = 0; count > 0 && i < sums_.size(); ++i) {
      const Store& store = all_stores()[i];
      if (store.gated()) sums_[i] += store.gate.sum(similarities, count, sharpness);
    }
  }

  [[nodiscard]] GateSums total() const {
    GateSums total = {pairs_, {}};
    for (const WeightSums& sums : sums_) total.log_sizes.push_back(sums.log_interference());
    return total;
  }

 private:
  double pairs_ = 0;
  std::vector<WeightSums> sums_;
};

double ratio_of_logs(double log_interference, double log_signal) {
  if (!std::isfinite(log_signal)) return kLargestRatio;
  return std::min(std::exp(log_interference - log_signal), kLargestRatio);
}

std::vector<double> queried_curve(const QuerySums& sums, size_t store) {
  std::vector<double> ratios;
  if (!all_stores()[store].gated()) {
    for (const auto& [signal, interference] : sums.least_squares) {
      ratios.push_back(ratio_of_logs(std::log(interference) / 2, std::log(signal) / 2));
    }
    return ratios;
  }
  GateTally tally(std::nullopt);
  size_t slice = 0;
  for (const double size : sums.memories) {
    for (; slice < sums.slices.size() && sums.ends[slice] <= size; ++slice) {
      tally.add(sums.slices[slice]);
    }
    // A query whose answer is not among the first keys has met one more wrong key than the size
    // calls for.
    const GateSums wrong = tally.total();
    const double wanted = sums.answers.pairs * (size - 1) / wrong.pairs;
    ratios.push_back(ratio_of_logs(wrong.log_sizes[store] + (std::log(wanted) / 2),
                                   sums.answers.log_sizes[store]));
  }
  return ratios;
}

}  // namespace

GateSums sum_wrong_keys(const FloatMatrix& queries, const std::vector<int>& places,
                        const FloatMatrix& keys, double sharpness,
                        const std::optional<GateSums>& before) {
  const auto query_count = static_cast<int>(queries.rows());
  GateTally tally(before);
  FloatMatrix similarities;
  for (int first = 0; first < keys.rows(); first += kKeysPerPass) {
    const int count = std::min(kKeysPerPass, static_cast<int>(keys.rows()) - first);
    // The kernel gives a row for each vector that is not in its panels, so the keys go in the
    // panels.
    const QueryPanels panels(keys.middleRows(first, count));
    for (int query = 0; query < query_count; ++query) {
      if (query % kQueriesPerPass == 0) {
        const int passing = std::min(kQueriesPerPass, query_count - query);
        panels.compare(queries, query, passing, count, similarities);
      }
      const float* run = &similarities(query % kQueriesPerPass, 0);
      const int place = places[query] - first;
      const int own = place < 0 ? count : std::min(place, count);
      tally.add(run, own, sharpness);
      if (own < count) tally.add(run + own + 1, count - own - 1, sharpness);
    }
  }
  return tally.total();
}

GateSums sum_answers(const FloatMatrix& queries, const FloatMatrix& answers, double sharpness,
                     const std::optional<GateSums>& before) {
  std::vector<float> similarities;
  for (int query = 0; query < queries.rows(); ++query) {
    const double cosine = queries.row(query).cast<double>().dot(answers.row(query).cast<double>());
    similarities.push_back(static_cast<float>(std::clamp(cosine, -1.0, 1.0)));
  }
  GateTally tally(before);
  tally.add(similarities.data(), static_cast<int>(similarities.size()), sharpness);
  return tally.total();
}

// The mapped keys have KᵀK = I, so a query's squared weights sum to its own squared length.
Projections project_queries(const Matrix& map, const Matrix& queries, const Matrix& answers,
                            const std::optional<Projections>& before) {
  const Matrix asked = multiply(queries, map);
  const Matrix sought = multiply(answers, map);
  Projections sums = before.value_or(Projections{});
  for (int query = 0; query < asked.rows(); ++query) {
    const double signal = std::pow(asked.row(query).dot(sought.row(query)), 2);
    sums.signal += signal;
    sums.interference += std::max(0.0, asked.row(query).squaredNorm() - signal);
  }
  return sums;
}

Projections project_on_subsets(const Matrix& keys, int memories, const Matrix& queries,
                               const std::vector<int>& places) {
  check_range("memories", memories, 1, static_cast<double>(keys.rows()));
  Projections sums;
  for (int first = 0; first + memories <= keys.rows(); first += memories) {
    Matrix asked(queries.rows(), queries.cols());
    Matrix sought(queries.rows(), queries.cols());
    int count = 0;
    for (int query = 0; query < queries.rows(); ++query) {
      if (places[query] < first || places[query] >= first + memories) continue;
      asked.row(count) = queries.row(query);
      sought.row(count++) = keys.row(places[query]);
    }
    if (count == 0) continue;
    sums = project_queries(least_squares_map(keys.middleRows(first, memories)),
                           asked.topRows(count), sought.topRows(count), sums);
  }
  return sums;
}

std::vector<StoreReport> report_queried_stores(const QuerySums& sums) {
  std::vector<StoreReport> reports;
  for (const Store& store : all_stores()) {
    reports.push_back(report_store(store, sums.dim, sums.sharpness, sums.memories,
                                   queried_curve(sums, reports.size())));
  }
  return reports;
}

}  // namespace mm
