#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sampling/keys.hpp"
#include "serial.hpp"
#include "stores/sharpness.hpp"
#include "stores/stores.hpp"
#include "theory/theory.hpp"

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

  /// What to expect of a store. It takes no account of skew.
  [[nodiscard]] Theory theory(const Store& store, double sharpness) const {
    return {store, dim, sharpness, query_similarity, shared_value};
  }

  /// Skewed keys have no theory.
  [[nodiscard]] bool has_theory() const { return key_skew == 0; }

  MM_SERIALISED(dim, queries, seed, query_similarity, key_skew, shared_value)
};

/// One store holding some number of memories: a point on a curve.
struct Target {
  const Store* store = nullptr;
  int memories = 1;
  double sharpness = 0;  ///< After its rule; 0 if the store has no use for it.

  bool operator==(const Target&) const = default;
  MM_SERIALISED(store, memories, sharpness)
};

// Counts are doubles until they are checked, so that a refusal can quote 2.5 beside the range.

/// Every store is measured at every number of memories, on the same random keys.
struct SweepOptions {
  std::vector<const Store*> stores;
  /// The keys' dimension, 2 to 4,096.
  double dim = Setup().dim;
  /// Each from 1 to 2²⁶.
  std::vector<double> memories{};
  /// How many of the first keys are asked for, 1 to 4,096. The default is 64.
  double queries = Setup().queries;
  /// How many independent sets of keys are pooled, 1 to 4,096. The default is 1.
  double trials = 1;
  /// A whole number from 0 to 2³² − 1. The default is 0.
  uint32_t seed = Setup().seed;
  /// β in exp(βs), above 0 and up to 256 after its rule. The default is √dim.
  std::optional<double> sharpness{};
  /// How sharpness grows with the number of memories. The default is "fixed".
  const SharpnessRule* sharpness_rule = all_sharpness_rules().data();
  /// The number of memories at which a rule leaves sharpness alone. The default is 1,024.
  double reference_length = 1024;
  /// The cosine between a query and its key, above 0 and up to 1. The default is 1.
  double query_similarity = Setup().query_similarity;
  /// Coordinate i of a key has variance i^−keySkew, for 0 to 4. The default is 0.
  double key_skew = Setup().key_skew;
  /// The share of each value's energy that all values have in common, 0 to 1. The default is 0.
  double shared_value = Setup().shared_value;
};

/// A sweep's options, checked and with nothing left to resolve.
struct Experiment {
  /// Throws std::invalid_argument unless every option is within its limit. Theory takes fractional
  /// memories, or none, so those pass here.
  explicit Experiment(const SweepOptions& options);

  Setup setup;
  std::vector<const Store*> stores;
  std::vector<double> memories;
  int trials;
  double sharpness;
  const SharpnessRule* sharpness_rule;
  double reference_length;

  /// The sharpness that `store` has when it holds `count` memories; 0 if it has no use for one.
  /// Throws std::invalid_argument if the rule takes it past the limit.
  [[nodiscard]] double sharpness_at(const Store& store, double count) const;
};

}  // namespace mm
