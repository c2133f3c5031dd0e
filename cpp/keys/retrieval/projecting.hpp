// Least squares' curve under given queries, and the search for where it reaches 1.
//
// An inexact query's error is magnified most when the keys only just span their directions, so the
// ratio has a spike there. Sizes that double can step over it, and no line between two follows it.
#pragma once

#include "keys/retrieval/passes.hpp"
#include "keys/retrieval/stores.hpp"

namespace mm {

/// Adds the stages that fill the curve in `into`. Its arguments must outlive them.
void add_projections(Operation& operation, const Matched& matched, int rank, QuerySums& into);

}  // namespace mm
