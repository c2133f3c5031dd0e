// Sweeps, and the experiments whose figures also need their theory.
#include "sweep/sweep.hpp"

#include "bindings/expose.hpp"
#include "bindings/shared.hpp"
#include "experiments/gate_shape.hpp"
#include "experiments/read_error.hpp"
#include "sweep/recall.hpp"

namespace mm {

MM_SHAPE(Point, store, memories, ratio, median_ratio, expected_ratio, read_error);
MM_SHAPE(MeasuredCapacity, store, capacity);
MM_SHAPE(Sweep, points, capacities, reached);

MM_SHAPE(ExpectedCurve, store, ratios, read_errors, sharpness);

MM_SHAPE(RecallOptions, store, dim, memories, seed, columns, sharpness);
MM_SHAPE(Recall, reached, columns, low, high, target_column, ratio, this_ratio, expected_ratio,
         capacity, target_share);

MM_SHAPE(ReadErrorSettings, dim, value_dim, memories, trials, seed);
MM_SHAPE(ReadErrors, memories, outer_product, least_squares);

MM_SHAPE(GateSample, store, dim, sharpness, seed, others, bins);
MM_SHAPE(GateShape, weights, shares, expected_shares, interference, measured_capacity);
MM_SHAPE(StoreSize, numbers, per_memory);

EMSCRIPTEN_BINDINGS(sweep) {
  expose<start_sweep>("sweep", "options", "live");
  expose_options<start_recall>("recall");

  expose_options<expected_capacities>("capacities");
  expose_options<expected_curves>("expectedCurves");
  expose_options<read_errors>("readErrors");

  expose_options<gate_shape>("gateShape");
  expose<store_size>("storeSize", "store", "dim", "value_dim", "memories");
}

}  // namespace mm
