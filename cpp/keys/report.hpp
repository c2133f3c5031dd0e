// From sums over slices of given keys to the numbers that people read.
#pragma once

#include <optional>
#include <vector>

#include "keys/pair_kernel.hpp"
#include "serial.hpp"
#include "stores/stores.hpp"

namespace mm {

/// All that the slices of an analysis have found.
struct KeySums {
  int dim = 0;
  int queries = 0;
  double sharpness = 0;
  /// The sizes on each curve, ascending. Each is the end of a slice, and the last is all the keys.
  std::vector<double> memories;
  std::vector<double> least_squares;  ///< Its ratio at each size.
  std::vector<PairSums> slices;       ///< In order.
  int listed = 10;                    ///< How many closest pairs to report.

  /// Close pairs from among all the keys, by rising key. The slices have left them out.
  std::vector<KeyPair> close = {};

  MM_SERIALISED(dim, queries, sharpness, memories, least_squares, slices, listed, close)
};

/// The ratio of a random subset of the keys.
struct CurvePoint {
  double memories;
  std::optional<double> ratio;
  /// What theory expects of as many random keys.
  std::optional<double> random_ratio;

  MM_SERIALISED(memories, ratio, random_ratio)
};

struct StoreReport {
  const char* store;
  /// Interference over signal with all the keys stored. Null if the queries give their answers no
  /// weight at all, so that it is infinite.
  std::optional<double> ratio;
  /// Where the ratio reaches 1. Null means more than `count`, with no estimate: see the notes.
  std::optional<double> capacity;
  /// Whether `capacity` exceeds `count`, so that no measurement reached it.
  bool extrapolated;
  /// The capacity for random keys of the same dim.
  std::optional<double> random_capacity;
  std::vector<CurvePoint> curve;

  MM_SERIALISED(store, ratio, capacity, extrapolated, random_capacity, curve)
};

/// The share of pairs of different keys whose similarity lies between `from` and `to`.
struct HistogramBin {
  double from;
  double to;
  double share;
  double random_share;

  MM_SERIALISED(from, to, share, random_share)
};

struct ClosePair {
  /// Rows of the input, counted from 0; `first` is the smaller.
  int first;
  int second;
  double similarity;
  /// This pair's share of softmax's squared interference.
  double share;

  MM_SERIALISED(first, second, similarity, share)
};

struct KeyReport {
  /// 1 / the mean squared similarity of different keys. Null if all are perpendicular.
  std::optional<double> effective_dim;
  /// 200 bins from −1 to 1.
  std::vector<HistogramBin> histogram;
  /// As many as `pairs` asks for, closest first.
  std::vector<ClosePair> closest_pairs;
  std::vector<StoreReport> stores;

  MM_SERIALISED(effective_dim, histogram, closest_pairs, stores)
};

/// Its closest pairs name rows of the keys as the slices saw them.
KeyReport report_keys(const KeySums& sums);

/// In a file of which `count` keys are a sample, a close pair among the rest could be the only one
/// that matters. This withholds the capacities that one such pair in every `count`² would lower.
void withhold_unfounded(std::vector<StoreReport>& stores, double count);

/// `ratios` has an entry for each of `memories`, of which the last is all the keys.
StoreReport report_store(const Store& store, int dim, double sharpness,
                         const std::vector<double>& memories, const std::vector<double>& ratios);

/// A store's ratio at each size in `sums.memories`.
std::vector<double> measured_curve(const KeySums& sums, const Store& store);

/// The share of pairs of random keys in each of `bins` equal bins of similarity from −1 to 1.
std::vector<double> random_histogram(int dim, int bins);

}  // namespace mm
