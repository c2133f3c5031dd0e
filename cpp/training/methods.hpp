// The ways to put facts into an MLP.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "training/adam.hpp"
#include "training/mlp.hpp"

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

// How many facts an MLP holds, by bisection with a fresh layer for each try.

/// A layer holds a set of facts if it recalls this share of them.
constexpr double kHeldShare = 0.99;

/// Everything that a search carries from one slice to the next.
struct CapacitySearch {
  int held = 0;    ///< The most facts that the layer was seen to hold.
  int failed = 0;  ///< The fewest that it does not.
  int parameters = 0;
  bool done = false;         ///< The two are within 3% of each other, or next to each other.
  TrainingState training{};  ///< Of the try that is under way.
};

/// Starts a search, or takes one a slice further. The task's own number of memories is ignored.
CapacitySearch search_capacity(const Method& method, MlpTask task,
                               const std::optional<CapacitySearch>& from);

}  // namespace mm
