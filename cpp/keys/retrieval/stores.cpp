#include "keys/retrieval/stores.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "checks.hpp"
#include "keys/leverage.hpp"
#include "keys/similarity_kernel.hpp"

namespace mm {
namespace {

// A key with more leverage than this is independent of the others, to within rounding.
constexpr double kWholeLeverage = 1 - 1e-6;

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
  return std::isfinite(log_signal) ? std::exp(log_interference - log_signal) : HUGE_VAL;
}

/// The query that reads from the whole store what `query` would if `key` had never been in it.
Matrix without_key(const Matrix& query, const Matrix& key, const Matrix& map) {
  const Matrix dual = multiply(multiply(key, map), map.transpose());
  const double leverage = key.row(0).dot(dual.row(0));
  const double weight = query.row(0).dot(dual.row(0));
  // By the Sherman–Morrison formula, unless a whole direction leaves with the key.
  if (leverage < kWholeLeverage) return query + (key * (weight / (1 - leverage)));
  return query - (dual * (weight / dual.squaredNorm()));
}

std::vector<double> queried_curve(const QuerySums& sums, size_t store) {
  std::vector<double> ratios;
  GateTally tally(std::nullopt);
  size_t slice = 0;
  for (const double size : sums.memories) {
    for (; slice < sums.slices.size() && sums.ends[slice] <= size; ++slice) {
      tally.add(sums.slices[slice]);
    }
    // Queries differ in how many of the first keys are wrong for them.
    const GateSums wrong = tally.total();
    const double wanted = sums.answers.pairs * (size - 1) / std::max(1.0, wrong.pairs);
    ratios.push_back(ratio_of_logs(wrong.log_sizes[store] + (std::log(wanted) / 2),
                                   sums.answers.log_sizes[store]));
  }
  return ratios;
}

}  // namespace

GateSums sum_wrong_keys(const FloatMatrix& queries, const std::vector<Judged>& judged,
                        const FloatMatrix& keys, double sharpness,
                        const std::optional<GateSums>& before) {
  const auto query_count = static_cast<int>(queries.rows());
  GateTally tally(before);
  const auto count = static_cast<int>(keys.rows());
  Similarities similarities(queries, keys);
  for (int query = 0; query < query_count; ++query) {
    const std::span<float> run = similarities.rough(query, count);
    int from = 0;
    const auto add_until = [&](int end) {
      const std::span<float> wrong = run.subspan(from, end - from);
      similarities.sharpen(query, wrong);
      tally.add(wrong.data(), end - from, sharpness);
      from = end + 1;
    };
    for (const int place : judged[query].exempt(0, count)) add_until(place);
    add_until(count);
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

double Projections::ratio() const {
  return signal > 0 ? std::sqrt(interference / signal) : HUGE_VAL;
}

// The mapped keys have KᵀK = I, so a query's squared weights sum to its own squared length.
Projections project_queries(const Matrix& map, const Matrix& queries,
                            const std::vector<Judged>& judged, const Matrix& keys,
                            const std::optional<Projections>& before) {
  const auto count = static_cast<int>(keys.rows());
  Matrix asked = queries;
  for (int query = 0; query < asked.rows(); ++query) {
    const int own = judged[query].own;
    if (own >= 0 && own < count)
      asked.row(query) = without_key(asked.row(query), keys.row(own), map);
  }
  const Matrix mapped = multiply(asked, map);
  const Matrix duals = multiply(mapped, map.transpose());
  Projections sums = before.value_or(Projections{});
  for (int query = 0; query < asked.rows(); ++query) {
    const auto square = [&](int place) {
      return std::pow(duals.row(query).dot(keys.row(place)), 2);
    };
    double wrong = mapped.row(query).squaredNorm();
    for (const int place : judged[query].exempt(0, count)) wrong -= square(place);
    sums.signal += square(judged[query].answers[0].place);
    sums.interference += std::max(0.0, wrong);
  }
  return sums;
}

Projections project_on_subsets(const Matrix& keys, int memories, const Matrix& queries,
                               const std::vector<Judged>& judged) {
  check_range("memories", memories, 1, static_cast<double>(keys.rows()));
  Projections sums;
  for (int first = 0; first + memories <= keys.rows(); first += memories) {
    Matrix asked(queries.rows(), queries.cols());
    std::vector<Judged> served;
    for (int query = 0; query < queries.rows(); ++query) {
      const int sought = judged[query].answers[0].place;
      if (sought < first || sought >= first + memories) continue;
      asked.row(static_cast<int>(served.size())) = queries.row(query);
      served.push_back(judged[query].renumbered([&](int place) { return place - first; }));
    }
    if (served.empty()) continue;
    const Matrix stored = keys.middleRows(first, memories);
    sums = project_queries(least_squares_map(stored),
                           asked.topRows(static_cast<int>(served.size())), served, stored, sums);
  }
  return sums;
}

std::vector<StoreReport> report_queried_stores(const QuerySums& sums) {
  std::vector<StoreReport> reports;
  for (const Store& store : all_stores()) {
    const bool gated = store.gated();
    reports.push_back(report_store(
        store, sums.dim, sums.sharpness, gated ? sums.memories : sums.projected_memories,
        gated ? queried_curve(sums, reports.size()) : sums.projected_ratios));
  }
  return reports;
}

}  // namespace mm
