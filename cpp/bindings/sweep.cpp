#include "sweep/sweep.hpp"

#include "bindings/expose.hpp"
#include "bindings/shared.hpp"
#include "sweep/expected.hpp"
#include "sweep/recall.hpp"

namespace mm {

MM_SHAPE(Point, store, memories, ratio, median_ratio, expected_ratio, read_error);
MM_SHAPE(MeasuredCapacity, store, capacity);
MM_SHAPE(Sweep, points, capacities, reached);

MM_SHAPE(Capacity, store, capacity, rule_of_thumb);
MM_SHAPE(ExpectedCurve, store, ratios, read_errors, sharpness);

MM_SHAPE(RecallOptions, store, dim, memories, seed, columns, sharpness);
MM_SHAPE(Recall, reached, columns, low, high, target_column, ratio, this_ratio, expected_ratio,
         capacity, target_share);

EMSCRIPTEN_BINDINGS(sweep) {
  expose<defaults_of<SweepOptions>>("DEFAULTS");
  expose<start_sweep>("sweep", "options", "live");
  expose_options<start_recall>("recall");

  expose_options<expected_capacities>("capacities");
  expose_options<expected_curves>("expectedCurves");
}

}  // namespace mm
