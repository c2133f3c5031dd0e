// The lists whose entries any feature may take by name.
#pragma once

#include "bindings/shape.hpp"
#include "stores/sharpness.hpp"
#include "stores/stores.hpp"
#include "stores/write_rules.hpp"

// The check mistakes a constexpr member of a template for one that is set at run time.
// NOLINTBEGIN(bugprone-dynamic-static-initializers)
namespace mm {

MM_NAMED(Store, all_stores, find_store);
MM_NAMED(SharpnessRule, all_sharpness_rules, find_sharpness_rule);
MM_NAMED(WriteRule, all_write_rules, find_write_rule);

}  // namespace mm
// NOLINTEND(bugprone-dynamic-static-initializers)
