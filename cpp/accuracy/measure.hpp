// A whole measurement: the stores' ratios, and then the batches that test accuracy or a write rule.
#pragma once

#include <vector>

#include "accuracy/batch.hpp"
#include "operation.hpp"

namespace mm {

struct ScoredPoint : Point, Accuracy {
  const Scheme* scheme = nullptr;
};

struct MeasureOptions {
  std::vector<const Scheme*> stores;
  /// Every option but the stores.
  SweepOptions sweep;
  DecodingOptions decoding = {};
  /// Without them, a store's point has only its accuracy.
  bool ratios = true;
};

/// Gives a point for each store and number of memories, store by store.
Started<std::vector<ScoredPoint>> start_measure(const MeasureOptions& options);

inline std::vector<ScoredPoint> measure(const MeasureOptions& options) {
  return result_of(start_measure(options));
}

}  // namespace mm
