// What crosses for more than one feature: the lists whose entries go by name, and a sweep's
// options.
#pragma once

#include "bindings/shape.hpp"
#include "stores/sharpness.hpp"
#include "stores/stores.hpp"
#include "stores/write_rules.hpp"
#include "sweep/sweep.hpp"

// The check mistakes a constexpr member of a template for one that is set at run time.
// NOLINTBEGIN(bugprone-dynamic-static-initializers)
namespace mm {

MM_NAMED(Store, all_stores, find_store);
MM_NAMED(SharpnessRule, all_sharpness_rules, find_sharpness_rule);
MM_NAMED(WriteRule, all_write_rules, find_write_rule);
MM_SHAPE(Capacity, store, capacity, rule_of_thumb);
MM_SHAPE(RuleSetting, decay, write_strength);

MM_OPTIONS(SweepOptions, MM_NEEDED(stores, dim),
           MM_DEFAULTED(memories, queries, trials, seed, sharpness, sharpness_rule,
                        reference_length, query_similarity, key_skew, shared_value));

}  // namespace mm
// NOLINTEND(bugprone-dynamic-static-initializers)
