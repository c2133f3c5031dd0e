#include "bindings/expose.hpp"
#include "bindings/shared_shapes.hpp"
#include "sweep/expected.hpp"
#include "sweep/plan.hpp"
#include "sweep/reading.hpp"
#include "sweep/recall.hpp"
#include "sweep/sums.hpp"
#include "theory/crossing.hpp"

namespace mm {

MM_SHAPE(Target, store, memories, sharpness);
MM_SHAPE(PlannedTarget, store, memories, sharpness, gated, streamed);
MM_SHAPE(Step, first, end, targets, closes_slice, slow);
MM_SHAPE(Plan, setup, trials, targets, steps);

MM_SHAPE(SummedTarget, target, sums);
MM_SHAPE(TargetReading, reading, point);
MM_SHAPE(TargetTrials, target, readings);
MM_SHAPE(RatioCurve, store, memories, ratios);
MM_SHAPE(MeasuredCapacity, store, capacity);

MM_SHAPE(Capacity, store, capacity, rule_of_thumb);
MM_SHAPE(ExpectedCurve, store, ratios, read_errors, sharpness);

MM_SHAPE(WeightRanges, first, block, low, high, magnitude);
MM_SHAPE(RecallSummary, ratio, this_ratio, expected_ratio, capacity, target_share);

EMSCRIPTEN_BINDINGS(sweep) {
  expose<defaults_of<SweepOptions>>("DEFAULTS");
  expose_options<plan_sweep>("planSweep");
  expose<sum_keys>("sumKeys", "setup", "trial", "first", "targets");
  expose<merge_sums>("mergeSums", "setup", "store", "runs");
  expose<read_targets>("readTargets", "setup", "trial", "targets");
  expose<pool_trials>("poolTrials", "setup", "targets");
  expose<measured_capacities>("measuredCapacities", "curves");

  expose_options<expected_capacities>("capacities");
  expose_options<expected_curves>("expectedCurves");

  expose<recall_direction>("recallDirection", "setup", "target", "runs");
  expose<recall_ranges>("recallRanges", "setup", "target", "first", "end", "direction");
  expose<summarise_recall>("recallSummary", "setup", "target", "runs", "magnitudes");
}

}  // namespace mm
