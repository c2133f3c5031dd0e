#include "sweep/reading.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <utility>

#include "stores/linear_store.hpp"
#include "sweep/kernel.hpp"
#include "sweep/plan.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

std::vector<QueryWeights> gated_queries(const Setup& setup, const Target& target, int count,
                                        const Sums& sums) {
  const double signal = target.store->gate.weight(setup.query_similarity, target.sharpness);
  std::vector<QueryWeights> queries(count);
  for (int j = 0; j < count; ++j) {
    queries[j] = {signal, query_sums(sums, j)};
  }
  return queries;
}

std::vector<QueryWeights> factorised_queries(const Setup& setup, int trial, int memories,
                                             int count) {
  Matrix weights = direct_weights(setup, trial, memories, count);
  std::vector<QueryWeights> queries(count);
  for (int j = 0; j < count; ++j) {
    const double signal = weights(j, j);
    weights(j, j) = 0;
    queries[j] = {signal, {0, weights.row(j).sum(), weights.row(j).squaredNorm()}};
  }
  return queries;
}

// With z = C⁺q, the weights are kᵢ·z. Their sum is (Σkᵢ)·z and the sum of their squares is q·z.
std::vector<QueryWeights> scattered_queries(const Setup& setup, int trial, int count,
                                            const Sums& scatter) {
  const Matrix keys = random_keys(setup.keys(trial), 0, count);
  const Matrix asked = random_queries(setup.keys(trial), count, setup.query_similarity);
  const Matrix whitened = whiten_queries(scatter_gram(scatter.data(), setup.dim), asked);
  const Vector key_sum = scatter_key_sum(scatter.data(), setup.dim);
  std::vector<QueryWeights> queries(count);
  for (int j = 0; j < count; ++j) {
    const double signal = whitened.row(j).dot(keys.row(j));
    const double squares = whitened.row(j).dot(asked.row(j)) - (signal * signal);
    queries[j] = {signal, {0, whitened.row(j).dot(key_sum) - signal, std::max(squares, 0.0)}};
  }
  return queries;
}

std::vector<QueryWeights> weigh_queries(const Setup& setup, int trial, const Target& target,
                                        const Sums& sums) {
  const int count = std::min(setup.queries, target.memories);
  if (!is_streamed(target, setup.dim)) {
    return factorised_queries(setup, trial, target.memories, count);
  }
  return target.store->gated() ? gated_queries(setup, target, count, sums)
                               : scattered_queries(setup, trial, count, sums);
}

/// E‖read − value‖². The part that values share is wrong by the sum of all the weights' errors.
double squared_read_error(const QueryWeights& query, double shared_value) {
  const double shortfall = query.signal - 1;
  const double coherent = shortfall + query.others.sum;
  return ((1 - shared_value) * ((shortfall * shortfall) + query.others.squares)) +
         (shared_value * coherent * coherent);
}

double median_of(std::vector<double> values) {
  const auto upper = values.begin() + static_cast<ptrdiff_t>(values.size() / 2);
  std::nth_element(values.begin(), upper, values.end());
  if (values.size() % 2 == 1) {
    return *upper;
  }
  return (*std::max_element(values.begin(), upper) / 2) + (*upper / 2);
}

}  // namespace

Matrix direct_weights(const Setup& setup, int trial, int memories, int queries) {
  const Matrix keys = random_keys(setup.keys(trial), 0, memories);
  if (setup.query_similarity == 1) {
    return least_squares_weights_of_keys(keys, queries);
  }
  return least_squares_weights(keys,
                               random_queries(setup.keys(trial), queries, setup.query_similarity));
}

Reading read_target(const Setup& setup, int trial, const Target& target, const Sums& sums) {
  return reading_of(weigh_queries(setup, trial, target, sums), *target.store, setup.shared_value);
}

Reading reading_of(const std::vector<QueryWeights>& queries, const Store& store,
                   double shared_value) {
  Reading reading;
  WeightSums signal;
  WeightSums interference;
  for (const QueryWeights& query : queries) {
    const double log_signal =
        std::log(std::max(std::abs(query.signal), std::numeric_limits<double>::min()));
    const double log_interference = query.others.log_interference(shared_value);
    signal.add_log_size(log_signal);
    interference.add_log_size(log_interference);
    reading.ratios.push_back(finite_exp(log_interference - log_signal));
    if (store.linear) {
      reading.read_error += squared_read_error(query, shared_value);
    }
  }
  reading.log_signal = signal.log_interference();
  reading.log_interference = interference.log_interference();
  return reading;
}

Point pool_readings(const Setup& setup, const Target& target,
                    const std::vector<Reading>& readings) {
  WeightSums signal;
  WeightSums interference;
  double read_error = 0;
  std::vector<double> ratios;
  for (const Reading& reading : readings) {
    signal.add_log_size(reading.log_signal);
    interference.add_log_size(reading.log_interference);
    read_error += reading.read_error;
    ratios.insert(ratios.end(), reading.ratios.begin(), reading.ratios.end());
  }

  Point point;
  point.store = target.store;
  point.memories = target.memories;
  point.ratio = finite_exp(interference.log_interference() - signal.log_interference());
  if (target.store->linear) {
    point.read_error = read_error / static_cast<double>(ratios.size());
  }
  point.median_ratio = median_of(std::move(ratios));
  if (setup.has_theory()) {
    point.expected_ratio = setup.theory(*target.store, target.sharpness).ratio(target.memories);
  }
  return point;
}

std::vector<TargetReading> read_targets(const Setup& setup, int trial,
                                        const std::vector<SummedTarget>& targets) {
  std::vector<TargetReading> read;
  for (const auto& [target, sums] : targets) {
    TargetReading& one = read.emplace_back();
    one.reading = read_target(setup, trial, target, sums);
    if (trial == 0) one.point = pool_readings(setup, target, {one.reading});
  }
  return read;
}

std::vector<Point> pool_trials(const Setup& setup, const std::vector<TargetTrials>& targets) {
  std::vector<Point> points;
  for (const auto& [target, readings] : targets) {
    points.push_back(pool_readings(setup, target, readings));
  }
  return points;
}

}  // namespace mm
