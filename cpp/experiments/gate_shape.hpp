// Where a gate's interference comes from, similarity by similarity.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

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

struct GateSample {
  const Store* store = nullptr;  ///< It must have a gate.
  int dim = 0;
  std::optional<double> sharpness{};
  uint32_t seed = 0;
  int others = 0;  ///< How many keys the query is compared with, 1 to 2²⁰.
  int bins = 0;    ///< 1 to 1,024.
};

GateShape gate_shape(const GateSample& sample);

}  // namespace mm
