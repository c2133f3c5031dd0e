#include "sweep/recall.hpp"

#include "bindings/experiment_args.hpp"
#include "bindings/plain.hpp"
#include "sweep/reading.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

Plain bind_recall_direction(const Args& args) {
  return Plain().set("direction", recall_direction(setup_from(args.object("setup")),
                                                   target_from(args), args.doubles("sums")));
}

Plain bind_recall_ranges(const Args& args) {
  const WeightRanges ranges = recall_ranges(
      setup_from(args.object("setup")), target_from(args), args.integer("first"),
      args.integer("end"), args.has("direction") ? args.vector("direction") : Vector());
  return Plain()
      .set("first", args.integer("first"))
      .set("block", ranges.block)
      .set("low", ranges.low)
      .set("high", ranges.high)
      .set("magnitude", ranges.magnitude);
}

Plain bind_recall_summary(const Args& args) {
  const Setup setup = setup_from(args.object("setup"));
  const Target target = target_from(args);
  const Reading reading = read_target(setup, 0, target, args.doubles("sums"));
  const Point point = pool_readings(setup, target, {reading});
  return Plain()
      .set("ratio", point.ratio)
      .set("thisRatio", reading.ratios.front())
      .set("expectedRatio", point.expected_ratio)
      .set("capacity", Theory(*target.store, setup.dim, target.sharpness).capacity())
      .set("targetShare", target_share(args.doubles("magnitudes")));
}

}  // namespace

EMSCRIPTEN_BINDINGS(recall) {
  expose<bind_recall_direction>("recallDirection");
  expose<bind_recall_ranges>("recallRanges");
  expose<bind_recall_summary>("recallSummary");
}

}  // namespace mm
