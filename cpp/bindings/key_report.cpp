// The first and last steps of an analysis of given keys: its settings, and its report.
#include <cstddef>
#include <optional>
#include <vector>

#include "bindings/plain.hpp"
#include "checks.hpp"
#include "keys/report.hpp"
#include "limits.hpp"
#include "stores/sharpness.hpp"
#include "stores/stores.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

Plain bind_analysis_settings(const Args& args) {
  const int dim = args.integer("dim", kDimLimit.min, kDimLimit.max);
  const double sharpness =
      args.has("sharpness") ? args.number("sharpness") : default_sharpness(dim);
  check_above("sharpness", sharpness, kSharpnessLimit.min, kSharpnessLimit.max);
  return Plain()
      .set("centre", args.has("centre") && args.flag("centre"))
      .set("whiten", args.has("whiten") && args.flag("whiten"))
      .set("sharpness", sharpness)
      .set("seed", args.has("seed") ? args.seed() : 0);
}

Plain plain_store_report(const Store& store, const std::vector<int>& memories,
                         const std::vector<double>& ratios, const Theory& random) {
  std::vector<Plain> curve;
  curve.reserve(memories.size());
  for (size_t point = 0; point < memories.size(); ++point) {
    curve.push_back(Plain()
                        .set("memories", memories[point])
                        .set("ratio", ratios[point])
                        .set("randomRatio", random.ratio(memories[point])));
  }
  const std::optional<double> capacity = store.gated()
                                             ? gated_capacity(ratios.back(), memories.back())
                                             : least_squares_capacity(memories, ratios);
  return Plain()
      .set("store", store.name)
      .set("ratio", ratios.back())
      .set("capacity", capacity)
      .set("extrapolated", capacity.value_or(0) > memories.back())
      .set("randomCapacity", random.capacity())
      .set("curve", curve);
}

std::vector<Plain> plain_histogram(const Vector& counts, int dim) {
  const auto bins = static_cast<int>(counts.size());
  const std::vector<double> random = random_histogram(dim, bins);
  std::vector<Plain> histogram;
  histogram.reserve(bins);
  for (int bin = 0; bin < bins; ++bin) {
    histogram.push_back(Plain()
                            .set("from", ((2.0 * bin) - bins) / bins)
                            .set("to", ((2.0 * (bin + 1)) - bins) / bins)
                            .set("share", counts[bin] / counts.sum())
                            .set("randomShare", random[bin]));
  }
  return histogram;
}

Plain bind_key_report(const Args& args) {
  const std::vector<Store>& stores = all_stores();
  const int dim = args.integer("dim");
  const int queries = args.integer("queries");
  const double sharpness = args.number("sharpness");
  const std::vector<int> memories = args.integers("memories");
  const std::vector<int> slice_ends = args.integers("sliceEnds");
  const Matrix log_interference = args.matrix("logInterference", static_cast<int>(stores.size()));

  const auto curve_of = [&](const Store& store) {
    return store.gated()
               ? gated_curve(memories, slice_ends, log_interference.col(&store - stores.data()),
                             store.gate.log_signal(1, sharpness), queries)
               : args.doubles("leastSquares");
  };

  std::vector<Plain> reports;
  reports.reserve(stores.size());
  for (const Store& store : stores) {
    reports.push_back(
        plain_store_report(store, memories, curve_of(store), Theory(store, dim, sharpness)));
  }

  const double softmax_ratio = curve_of(find_store("softmax")).back();
  std::vector<double> shares;
  for (const Args& pair : args.objects("closest")) {
    const int directions = pair.integer("key") < queries ? 2 : 1;
    shares.push_back(
        softmax_share(pair.number("similarity"), directions, sharpness, softmax_ratio, queries));
  }

  const double outer_product_ratio = curve_of(find_store("outer-product")).back();
  return Plain()
      .set("stores", reports)
      .set("effectiveDim", effective_dim(outer_product_ratio, memories.back()))
      .set("histogram", plain_histogram(args.vector("histogram"), dim))
      .set("closestShares", shares);
}

}  // namespace

EMSCRIPTEN_BINDINGS(key_report) {
  expose<bind_analysis_settings>("analysisSettings");
  expose<bind_key_report>("keyReport");
}

}  // namespace mm
