#pragma once

#include <cstdint>
#include <vector>

#include "sampling/keys.hpp"
#include "stores/sharpness.hpp"
#include "stores/stores.hpp"

namespace mm {

/// How keys, queries and values are drawn.
struct Setup {
  int dim = 64;
  int queries = 64;  ///< The queries aim at the first keys, as many of them as there are.
  uint32_t seed = 0;
  double query_similarity = 1;
  double key_skew = 0;
  double shared_value = 0;

  [[nodiscard]] KeySource keys(int trial) const {
    return {seed, static_cast<uint32_t>(trial), dim, key_skew};
  }
};

/// One store holding some number of memories: a point on a curve.
struct Target {
  const Store* store = nullptr;
  int memories = 1;
  double sharpness = 0;  ///< After its rule; 0 if the store has no use for it.
};

/// Every store at every number of memories.
struct Experiment {
  Setup setup;
  std::vector<const Store*> stores;
  std::vector<double> memories;
  int trials = 1;
  double sharpness = default_sharpness(setup.dim);
  const SharpnessRule* sharpness_rule = all_sharpness_rules().data();
  double reference_length = 1024;

  /// The sharpness that `store` has when it holds `count` memories; 0 if it has no use for one.
  /// Throws std::invalid_argument if the rule takes it past the limit.
  [[nodiscard]] double sharpness_at(const Store& store, double count) const;
};

/// Throws std::invalid_argument unless every setting is within its limit. Theory takes fractional
/// memories, so those pass here.
void check_experiment(const Experiment& experiment);

}  // namespace mm
