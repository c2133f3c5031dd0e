#pragma once

#include "training/keyed_facts.hpp"

namespace mm {

/// Gives each of the first `units` facts a ReLU unit of its own. The units' shared threshold lies
/// above every cosine between different keys, so those facts are exact and the rest get no answer.
Readout one_unit_per_fact(const MlpTask& task);

/// An outer-product store over the random features (Ax) ⊙ (Bx), after Garcia et al.
Readout random_features(const MlpTask& task);

}  // namespace mm
