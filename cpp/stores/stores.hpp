#pragma once

#include <string>
#include <vector>

#include "stores/gate.hpp"

namespace mm {

/// A way of weighting memories. Every list of stores, in figures and on the command line, is
/// generated from these definitions.
struct Store {
  const char* name = "";
  const char* label = "";
  const char* formula = "";  ///< The weight, in plain text.
  Gate gate{};               ///< Empty for least squares, whose weights depend on all the keys.
  bool linear = false;       ///< The store is one matrix, so its reads have an absolute size.
  bool uses_sharpness = false;
  /// The capacity if similarities were Gaussian. Empty where there is no short formula.
  const char* rule_of_thumb_formula = "";
  double (*rule_of_thumb)(double dim, double sharpness) = nullptr;

  [[nodiscard]] bool gated() const { return gate.weight != nullptr; }

  /// One matrix if it is linear, and otherwise every key and value.
  [[nodiscard]] double numbers_kept(double dim, double value_dim, double memories) const {
    return linear ? dim * value_dim : memories * (dim + value_dim);
  }
};

/// In the order in which the article meets them.
const std::vector<Store>& all_stores();
inline const std::vector<Store>& list_of(const Store* /*entry*/) { return all_stores(); }

/// Throws std::invalid_argument, listing the stores, if there is none of that name.
const Store& find_store(const std::string& name);

// What a store costs, which the ratio does not say.

struct StoreSize {
  double numbers;
  double per_memory;
};

/// `memories` is at least 1, and may be a capacity far beyond any measurement.
StoreSize store_size(const Store& store, int dim, int value_dim, double memories);

}  // namespace mm
