// Cuts a measurement of accuracy, or of a write rule, into batches of queries.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "serial.hpp"
#include "stores/stores.hpp"
#include "stores/write_rules.hpp"
#include "sweep/experiment.hpp"

namespace mm {

// What a measurement can be asked about: any store, or one matrix under a write rule.

/// The same as in the article's figure of write rules.
constexpr double kDefaultDecay = 0.95;

struct Scheme {
  const char* name = "";
  const char* label = "";
  const Store* store = nullptr;     ///< For a rule, the outer product, which it varies.
  const WriteRule* rule = nullptr;  ///< Null where the order of writing does not matter.
};

/// The stores, and then the rules that are not a store by another name.
const std::vector<Scheme>& all_schemes();
inline const std::vector<Scheme>& list_of(const Scheme* /*entry*/) { return all_schemes(); }

/// Throws std::invalid_argument, listing them all, if there is none of that name.
const Scheme& find_scheme(const std::string& name);

/// The age that a rule's query aims at, where 0 is the newest. The `queries` queries take the
/// middles of equal spans of age, in an order that spreads any run of them evenly too.
int age_of_query(int query, int queries, int memories);

/// What a sweep may be asked beyond its ratios.
struct DecodingOptions {
  /// How many random unit vectors the values are drawn from, 2 to 2²⁰. It turns on `accuracy`.
  std::optional<double> vocabulary{};
  /// The values' dimension, 2 to 4,096. The default is `dim`.
  std::optional<double> value_dim{};
  /// What each write leaves of the matrix, for "decay" and "gated-delta". The default is 0.95.
  double decay = kDefaultDecay;
  /// The share of its correction that a write makes, for "delta" and "gated-delta". The default
  /// is 1.
  double write_strength = 1;
};

/// Queries in a full batch. Each batch draws a vocabulary of its own.
constexpr int kBatchQueries = 64;

/// One scheme holding some number of memories.
struct Evaluation {
  Setup setup;  ///< With no more queries than memories.
  const Scheme* scheme = nullptr;
  int memories = 1;
  double sharpness = 0;
  RuleSetting setting = {};
  int vocabulary = 0;  ///< 0 if no values are drawn.
  int value_dim = 0;
  int batch_queries = kBatchQueries;

  [[nodiscard]] Target target() const { return {scheme->store, memories, sharpness}; }
  [[nodiscard]] Writing writing() const { return scheme->rule->with(setting); }

  MM_SERIALISED(setup, scheme, memories, sharpness, setting, vocabulary, value_dim, batch_queries)
};

struct PlannedEvaluation {
  Evaluation evaluation;
  int batches;  ///< In each trial. None if the ratio is all that is wanted of a store.
  double multiply_adds;
};

struct EvaluationPlan {
  int trials;
  std::vector<PlannedEvaluation> evaluations;  ///< Store by store, in the order asked.
};

/// `sweep` gives every option but the stores. Throws std::invalid_argument past any limit.
EvaluationPlan plan_evaluations(const std::vector<const Scheme*>& stores, SweepOptions sweep,
                                const DecodingOptions& decoding);

/// For one query, to weigh one memory and add its value to the read.
double multiply_adds_per_memory(const Evaluation& evaluation);

}  // namespace mm
