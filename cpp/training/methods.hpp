// The ways to put facts into an MLP.
#pragma once

#include <string>
#include <vector>

#include "training/keyed_facts.hpp"

namespace mm {

struct Method {
  const char* name = "";
  int too_many_a_unit = 0;  ///< A number of facts for each unit that it never holds.
  Readout (*construct)(const MlpTask& task) = nullptr;  ///< Empty if the layer is trained.
};

const std::vector<Method>& all_methods();

/// Throws std::invalid_argument, listing the methods, if there is none of that name.
const Method& find_method(const std::string& name);

/// Builds a layer, and reads every fact back. Throws for a method that trains instead.
Readout construct_mlp(const Method& method, const MlpTask& task);

/// Gives each of the first `units` facts a ReLU unit of its own. The units' shared threshold lies
/// above every cosine between different keys, so those facts are exact and the rest get no answer.
Readout one_unit_per_fact(const MlpTask& task);

/// An outer-product store over the random features (Ax) ⊙ (Bx), after Garcia et al.
Readout random_features(const MlpTask& task);

}  // namespace mm
