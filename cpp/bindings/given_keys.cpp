// The slices of an analysis of given keys. web/engine/analysis/ runs them in order.
#include "keys/given_keys.hpp"

#include <vector>

#include "bindings/plain.hpp"
#include "keys/leverage.hpp"
#include "keys/pair_kernel.hpp"

namespace mm {
namespace {

FloatMatrix given_rows(const Args& args, const char* name = "keys") {
  return args.float_matrix(name, args.integer("dim"));
}

Matrix given_matrix(const Args& args, const char* name) {
  return args.matrix(name, args.integer("dim"));
}

Vector given_mean(const Args& args) {
  return args.has("mean") ? args.vector("mean") : Vector::Zero(args.integer("dim"));
}

Plain bind_key_fingerprints(const Args& args) {
  return Plain().set("hashes", fingerprints(given_rows(args), args.integer("first")));
}

Plain bind_shuffled_order(const Args& args) {
  return Plain().set("order", shuffled_order(args.integer("count"), args.seed()));
}

Plain bind_key_mean(const Args& args) {
  return Plain().set("part", part_of_mean(given_rows(args), args.integer("count")));
}

Plain bind_key_scatter(const Args& args) {
  return Plain().set("part", scatter(given_rows(args), given_mean(args)));
}

Plain bind_whitening_map(const Args& args) {
  const Matrix map = whitening_map(given_matrix(args, "scatter"));
  return Plain().set("map", map).set("directions", map.cols());
}

Plain bind_unit_keys(const Args& args) {
  const Matrix whitening =
      args.has("map") ? args.matrix("map", args.integer("directions")) : Matrix();
  const UnitKeys unit = unit_keys(given_rows(args), given_mean(args), whitening);
  return Plain().set("keys", unit.keys).set("kept", unit.kept);
}

Plain bind_key_pairs(const Args& args) {
  const PairSums sums = sum_pairs(given_rows(args, "queries"), given_rows(args),
                                  args.integer("first"), args.number("sharpness"));
  std::vector<Plain> closest;
  closest.reserve(sums.closest.size());
  for (const KeyPair& pair : sums.closest) {
    closest.push_back(
        Plain().set("query", pair.query).set("key", pair.key).set("similarity", pair.similarity));
  }
  return Plain()
      .set("logInterference", sums.log_interference)
      .set("histogram", sums.histogram)
      .set("closest", closest);
}

/// With `gram`, the keys are only a sample of those stored.
Plain bind_key_least_squares(const Args& args) {
  const Matrix keys = given_matrix(args, "keys");
  return Plain().set("ratio", args.has("gram")
                                  ? least_squares_ratio_of_sample(given_matrix(args, "gram"), keys)
                                  : least_squares_ratio_of_subsets(keys, args.integer("memories")));
}

Plain bind_key_spectrum(const Args& args) {
  const Matrix key_gram =
      args.has("gram") ? given_matrix(args, "gram") : smaller_gram(given_matrix(args, "keys"));
  return Plain().set("spectrum", energy_spectrum(key_gram, args.integer("dim")));
}

}  // namespace

EMSCRIPTEN_BINDINGS(given_keys) {
  expose<bind_key_fingerprints>("keyFingerprints");
  expose<bind_shuffled_order>("shuffledOrder");
  expose<bind_key_mean>("keyMean");
  expose<bind_key_scatter>("keyScatter");
  expose<bind_whitening_map>("whiteningMap");
  expose<bind_unit_keys>("unitKeys");
  expose<bind_key_pairs>("keyPairs");
  expose<bind_key_least_squares>("keyLeastSquares");
  expose<bind_key_spectrum>("keySpectrum");
}

}  // namespace mm
