// What a unit's key matches: the places in a sample of text where it fires hardest.
#pragma once

#include <string>
#include <vector>

#include "model/probe/attribution.hpp"

namespace mm::model {

struct FiringRequest {
  /// Each is read with the sign that it has here.
  std::vector<ContributingUnit> units;
  /// The model keeps what it finds for every unit, so the same texts are read only once.
  Texts texts;
};

/// A text, cut at one token.
struct Firing {
  std::string before;
  std::string token;
  std::string after;
  double activation = 0;
};

/// For each unit, a few places in different texts, the strongest first.
Started<std::vector<std::vector<Firing>>> start_firing(Model& model, const FiringRequest& request);

}  // namespace mm::model
