// An analysis in which given queries search the keys, and read each store.
#pragma once

#include <vector>

#include "keys/analysis/analysis.hpp"

namespace mm {

/// `answers` has the row of the keys that each query seeks. The scores of the search are published
/// before the rest.
Started<Analysis> start_search(const GivenRows& keys, const GivenRows& queries,
                               const std::vector<int>& answers, const AnalysisSettings& settings);

inline Analysis analyze(const FloatMatrix& keys, const FloatMatrix& queries,
                        const std::vector<int>& answers, const AnalysisSettings& settings = {}) {
  return result_of(start_search(given_rows(keys), given_rows(queries), answers, settings));
}

}  // namespace mm
