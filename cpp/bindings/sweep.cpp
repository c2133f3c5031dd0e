#include "sweep/sweep.hpp"

#include "bindings/expose.hpp"
#include "bindings/shared.hpp"
#include "limits.hpp"
#include "sweep/recall.hpp"

namespace mm {

/// JavaScript needs to know only whether a store has one.
template <>
struct Crossing<Gate, Way::kOut> : Places<Gate> {
  static val write(const Type& /*type*/, const void* place) {
    return val(at(place).weight != nullptr);
  }
  static constexpr Type kType = {.script = "boolean", .write = write};
};

MM_SHAPE(Store, name, label, formula, gate, linear, uses_sharpness, rule_of_thumb_formula);
MM_SHAPE(SharpnessRule, name, label, formula);
MM_SHAPE(WriteRule, name, label);
MM_SHAPE(Limit, min, max);
MM_SHAPE(DialLimits, dim, sharpness, query_similarity, key_skew, shared_value);

MM_SHAPE(Point, store, memories, ratio, median_ratio, expected_ratio, read_error);
MM_SHAPE(MeasuredCapacity, store, capacity);
MM_SHAPE(Sweep, points, capacities, reached);

MM_SHAPE(Capacity, store, capacity, rule_of_thumb);
MM_SHAPE(ExpectedCurve, store, ratios, read_errors, sharpness);

MM_SHAPE(RecallOptions, store, dim, memories, seed, columns, sharpness);
MM_SHAPE(Recall, reached, columns, low, high, target_column, ratio, this_ratio, expected_ratio,
         capacity, target_share);

EMSCRIPTEN_BINDINGS(sweep) {
  expose<all_stores>("STORES");
  expose<all_sharpness_rules>("SHARPNESS_RULES");
  expose<all_write_rules>("WRITE_RULES");
  expose<defaults_of<DialLimits>>("LIMITS");
  expose<default_sharpness_by_dim>("DEFAULT_SHARPNESS");

  expose<defaults_of<SweepOptions>>("DEFAULTS");
  expose<start_sweep>("sweep", "options", "live");
  expose_options<start_recall>("recall");

  expose_options<expected_capacities>("capacities");
  expose_options<expected_curves>("expectedCurves");
}

}  // namespace mm
