#include "keys/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "stores/gate.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

constexpr int kAnglesPerBin = 16;

/// One unseen pair of copies would then add a tenth to the squared interference.
constexpr double kPairsToTrust = 20;

std::optional<double> if_finite(double number) {
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// Squared interference grows in proportion to the number of other keys, so one ratio tells how
/// many would bring it to 1. Empty if the ratio is 0, or so small that their number overflows.
std::optional<double> others_at_ratio_one(double ratio, double memories) {
  return if_finite((memories - 1) / (ratio * ratio));
}

std::vector<HistogramBin> report_histogram(const KeySums& sums) {
  std::vector<double> counts(kSimilarityBins);
  double pairs = 0;
  for (const PairSums& slice : sums.slices) {
    for (int bin = 0; bin < kSimilarityBins; ++bin) {
      counts[bin] += slice.histogram[bin];
      pairs += slice.histogram[bin];
    }
  }
  const std::vector<double> random = random_histogram(sums.dim, kSimilarityBins);
  const auto edge = [](int bin) { return ((2.0 * bin) - kSimilarityBins) / kSimilarityBins; };
  std::vector<HistogramBin> histogram;
  for (int bin = 0; bin < kSimilarityBins; ++bin) {
    histogram.push_back({edge(bin), edge(bin + 1), counts[bin] / pairs, random[bin]});
  }
  return histogram;
}

std::vector<ClosePair> report_closest(const KeySums& sums) {
  std::vector<KeyPair> closest;
  for (const KeyPair& pair : sums.close) rank_pair(pair, sums.listed, closest);
  for (const PairSums& slice : sums.slices) {
    for (const KeyPair& pair : slice.closest) rank_pair(pair, sums.listed, closest);
  }
  const double log_ratio = std::log(measured_curve(sums, find_store("softmax")).back());
  std::vector<ClosePair> pairs;
  for (const auto& [query, key, similarity] : closest) {
    const double relative = std::exp((sums.sharpness * (similarity - 1.0)) - log_ratio);
    const double share = std::min(1.0, 2 * relative * relative / sums.memories.back());
    pairs.push_back({query, key, similarity, share});
  }
  return pairs;
}

}  // namespace

StoreReport report_store(const Store& store, int dim, double sharpness,
                         const std::vector<double>& memories, const std::vector<double>& ratios) {
  const Theory random(store, dim, sharpness);
  std::vector<CurvePoint> curve;
  for (size_t i = 0; i < ratios.size(); ++i) {
    curve.push_back({memories[i], if_finite(ratios[i]), random.ratio(memories[i])});
  }
  std::optional<double> capacity;
  if (!store.gated()) {
    capacity = first_crossing(memories, ratios);
  } else if (const auto others = others_at_ratio_one(ratios.back(), memories.back())) {
    capacity = 1 + *others;
  }
  return {.store = store.name,
          .ratio = if_finite(ratios.back()),
          .capacity = capacity,
          .extrapolated = capacity.value_or(0) > memories.back(),
          .random_capacity = random.capacity(),
          .curve = curve};
}

void withhold_unfounded(std::vector<StoreReport>& stores, double count) {
  for (StoreReport& store : stores) {
    if (store.extrapolated && store.capacity > count * count / kPairsToTrust) {
      store.capacity.reset();
      store.extrapolated = false;
    }
  }
}

KeyReport report_keys(const KeySums& sums) {
  // The outer product's ratio measures the mean squared similarity.
  const double linear_ratio = measured_curve(sums, find_store("outer-product")).back();
  KeyReport report = {others_at_ratio_one(linear_ratio, sums.memories.back()),
                      report_histogram(sums),
                      report_closest(sums),
                      {}};
  for (const Store& store : all_stores()) {
    report.stores.push_back(
        report_store(store, sums.dim, sums.sharpness, sums.memories, measured_curve(sums, store)));
  }
  return report;
}

std::vector<double> measured_curve(const KeySums& sums, const Store& store) {
  if (!store.gated()) return sums.least_squares;
  const double log_signal = store.gate.log_signal(1, sums.sharpness);
  const double signal = store.gate.weight(1, sums.sharpness);
  std::vector<double> ratios;
  WeightSums total;
  double close = 0;
  auto slice = sums.slices.begin();
  auto pair = sums.close.begin();
  for (const double size : sums.memories) {
    for (; slice != sums.slices.end() && slice->end <= size; ++slice) {
      total.add_log_size(slice->log_interference[&store - all_stores().data()]);
    }
    for (; pair != sums.close.end() && pair->key < size; ++pair) {
      close += std::pow(store.gate.weight(pair->similarity, sums.sharpness) / signal, 2);
    }
    const double sampled = std::exp(total.log_interference() - log_signal) /
                           std::sqrt(std::min<double>(size, sums.queries));
    // A close pair interferes both ways, and is shared among all the keys, not only the queries.
    ratios.push_back(std::hypot(sampled, std::sqrt(2 * close / size)));
  }
  return ratios;
}

std::vector<double> random_histogram(int dim, int bins) {
  std::vector<double> shares(bins);
  for (int bin = 0; bin < bins; ++bin) {
    // Integrating over the angle avoids the density's poles at dim 2.
    const double start = std::acos((2.0 * (bin + 1) / bins) - 1);
    const double step = (std::acos((2.0 * bin / bins) - 1) - start) / kAnglesPerBin;
    for (int i = 0; i < kAnglesPerBin; ++i) {
      const double angle = start + ((i + 0.5) * step);
      shares[bin] += similarity_density(std::cos(angle), dim) * std::sin(angle) * step;
    }
  }
  return shares;
}

}  // namespace mm
