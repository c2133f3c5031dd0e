#include "experiments/gate_shape.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "limits.hpp"
#include "sampling/keys.hpp"
#include "stores/sharpness.hpp"
#include "theory/theory.hpp"

namespace mm {

GateShape gate_shape(const GateSample& sample) {
  const Store& store = *sample.store;
  const KeySource keys = {.seed = sample.seed, .dim = kDimLimit.whole(sample.dim)};
  const double sharpness = resolve_sharpness(sample.sharpness, keys.dim);
  const int others = Limit{"others", 1, 1 << 20}.whole(sample.others);
  const int bins = Limit{"bins", 1, 1024}.whole(sample.bins);
  if (!store.gated()) {
    throw std::invalid_argument("store must have a gate, and " + std::string(store.name) +
                                " has none");
  }
  const double signal = store.gate.weight(1, sharpness);
  const auto weight = [&](double s) { return store.gate.weight(s, sharpness) / signal; };
  const double width = 2.0 / bins;

  GateShape shape;
  for (int edge = 0; edge <= bins; ++edge) {
    shape.weights.push_back(weight((2.0 * edge / bins) - 1));
  }
  for (int bin = 0; bin < bins; ++bin) {
    shape.expected_shares.push_back(width *
                                    similarity_density(((bin + 0.5) * width) - 1, keys.dim));
  }

  shape.shares.resize(bins);
  shape.interference.resize(bins);
  const QuantisedRows query = packed_queries(keys, 1, 1);
  KeyTiles tiles(keys);
  TileSimilarities similarities{};
  double total = 0;
  for (int first = 0; first <= others; first += kTileKeys) {
    const int taken = std::min(kTileKeys, others + 1 - first);
    tiles.draw(first / kTileKeys, taken);
    tiles.packed().compare(query.all(), taken, similarities.data(), 0);
    for (int i = first == 0 ? 1 : 0; i < taken; ++i) {
      const double s = similarities[i];
      const int bin = std::clamp(static_cast<int>((s + 1) / width), 0, bins - 1);
      const double w = weight(s);
      shape.shares[bin] += 1.0 / others;
      shape.interference[bin] += w * w / others;
      total += w * w / others;
    }
  }
  if (total > 0) {
    shape.measured_capacity = 1 + (1 / total);
  }
  return shape;
}

}  // namespace mm
