// Every store, read with the keys themselves: the pairs, least squares and the spectrum.
#pragma once

#include "keys/analysis/prepare.hpp"
#include "keys/report.hpp"

namespace mm {

/// A small subset is noisy, so as many as fit among the first thousand or so keys are pooled.
int pooled_keys(int memories, int count);

double self_recall_work(int count, int dim, const AnalysisSetup& setup);

/// Adds the stages that fill `sums` and `spectrum`. Every argument must outlive them.
void add_self_recall(Operation& operation, const PreparedKeys& keys, const AnalysisSetup& setup,
                     KeySums& sums, Vector& spectrum);

}  // namespace mm
