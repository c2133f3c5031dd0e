// The stores, rules and limits. Only the build asks for them, so no excerpt holds them.
#include "bindings/expose.hpp"
#include "bindings/shared.hpp"
#include "limits.hpp"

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

EMSCRIPTEN_BINDINGS(catalogue) {
  expose<all_stores>("STORES");
  expose<all_sharpness_rules>("SHARPNESS_RULES");
  expose<all_write_rules>("WRITE_RULES");
  expose<defaults_of<DialLimits>>("LIMITS");
  expose<default_sharpness_by_dim>("DEFAULT_SHARPNESS");
  expose<defaults_of<SweepOptions>>("DEFAULTS");
  expose<value_of<kUsualDim>>("USUAL_DIM");
  expose<usual_capacities>("USUAL_CAPACITIES");
}

}  // namespace mm
