#include <cstdint>
#include <limits>

#include "bindings/plain.hpp"
#include "checks.hpp"
#include "experiments/beyond_ratio.hpp"
#include "experiments/gate_shape.hpp"
#include "limits.hpp"
#include "stores/sharpness.hpp"

namespace mm {
namespace {

int vector_width_from(const Args& args, const char* name) {
  return args.integer(name, static_cast<int>(kDimLimit.min), static_cast<int>(kDimLimit.max));
}

Plain bind_gate_shape(const Args& args) {
  const int dim = vector_width_from(args, "dim");
  const double sharpness =
      args.has("sharpness") ? args.number("sharpness") : default_sharpness(dim);
  check_above("sharpness", sharpness, kSharpnessLimit.min, kSharpnessLimit.max);
  const GateShape shape =
      gate_shape(find_store(args.text("store")), sharpness, {.seed = args.seed(), .dim = dim},
                 args.integer("others", 1, 1 << 20), args.integer("bins", 1, 1024));
  return Plain()
      .set("weights", shape.weights)
      .set("shares", shape.shares)
      .set("expectedShares", shape.expected_shares)
      .set("interference", shape.interference)
      .set("measuredCapacity", shape.measured_capacity);
}

Plain bind_stored_numbers(const Args& args) {
  const double memories = args.number("memories", 1, std::numeric_limits<double>::max());
  const double numbers =
      stored_numbers(find_store(args.text("store")), vector_width_from(args, "dim"),
                     vector_width_from(args, "valueDim"), memories);
  return Plain().set("numbers", numbers).set("perMemory", numbers / memories);
}

Plain bind_nearest_value_recall(const Args& args) {
  NearestValueTrial setting = {.dim = vector_width_from(args, "dim"),
                               .value_dim = vector_width_from(args, "valueDim"),
                               .memories = args.integer("memories", 1, 1024),
                               .seed = args.seed()};
  const auto trials = static_cast<uint32_t>(args.integer("trials", 1, 256));
  double total = 0;
  for (; setting.trial < trials; ++setting.trial) {
    total += nearest_value_recall(setting);
  }
  return Plain().set("share", total / trials);
}

}  // namespace

EMSCRIPTEN_BINDINGS(gates) {
  expose<bind_gate_shape>("gateShape");
  expose<bind_stored_numbers>("storedNumbers");
  expose<bind_nearest_value_recall>("nearestValueRecall");
}

}  // namespace mm
