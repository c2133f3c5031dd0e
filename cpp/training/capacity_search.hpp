// How many facts an MLP holds, by bisection with a fresh layer for each try.
#pragma once

#include <optional>

#include "training/adam.hpp"
#include "training/methods.hpp"

namespace mm {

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
