// The structs that cross in both the engine and the scoring module.
#pragma once

#include "bindings/names.hpp"
#include "keys/report.hpp"
#include "sweep/reading.hpp"

// The check mistakes a constexpr member of a template for one that is set at run time.
// NOLINTBEGIN(bugprone-dynamic-static-initializers)
namespace mm {

MM_OPTIONS(SweepOptions, MM_NEEDED(stores, dim),
           MM_DEFAULTED(memories, queries, trials, seed, sharpness, sharpness_rule,
                        reference_length, query_similarity, key_skew, shared_value));
MM_SHAPE(Setup, dim, queries, seed, query_similarity, key_skew, shared_value);
MM_SHAPE(Reading, log_signal, log_interference, read_error, ratios);
MM_SHAPE(Point, store, memories, ratio, median_ratio, expected_ratio, read_error);

MM_SHAPE(CurvePoint, memories, ratio, random_ratio);
MM_SHAPE(StoreReport, store, ratio, capacity, extrapolated, random_capacity, curve);

}  // namespace mm
// NOLINTEND(bugprone-dynamic-static-initializers)
