// Where a gate's interference comes from, similarity by similarity.
#pragma once

#include <optional>
#include <vector>

#include "sampling/keys.hpp"
#include "stores/stores.hpp"

namespace mm {

/// Bins divide the similarities from −1 to 1 evenly.
struct GateShape {
  std::vector<double> weights;          ///< g(s) / g(1) at the edges of the bins.
  std::vector<double> shares;           ///< The share of the keys measured in each bin.
  std::vector<double> expected_shares;  ///< The same from the density at each bin's middle.
  /// What each bin adds to the squared ratio, for each other memory. It sums to 1 / (capacity − 1).
  std::vector<double> interference;
  /// Empty if the gate let nothing through.
  std::optional<double> measured_capacity;
};

/// Compares key 0 with the next `others` keys. `store` must be gated.
GateShape gate_shape(const Store& store, double sharpness, const KeySource& keys, int others,
                     int bins);

}  // namespace mm
