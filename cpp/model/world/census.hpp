// Counts the towns that the model can place, beyond those that their spelling gives away.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"
#include "model/world/estimate.hpp"
#include "model/world/gazetteer.hpp"

namespace mm::model {

struct PlacingRequest : Quiz {
  std::vector<Town> towns;
  std::vector<Write> edits = {};
};

/// Gives the answers in order, a few dozen at a time.
Started<std::vector<Placed>> start_placing(Model& model, const PlacingRequest& request);

/// A random sample of the towns of one size.
struct Band {
  int size = 0;  ///< How many there are in the world.
  std::vector<Town> towns;
  /// Names that look like theirs, from the same countries.
  std::vector<Town> invented;
  /// Whether it goes into the totals. Any flaw in the control is multiplied by a band's size.
  bool counted = false;
};

struct CensusRequest : Quiz {
  std::vector<Band> bands;
};

/// The shares that are placed rightly.
struct BandRecall {
  Estimate real;
  Estimate invented;
};

struct Knowledge {
  /// Those placed rightly, less as many as would be if their names were invented.
  Estimate towns;
  /// The same for the logarithm of the right country's probability.
  Estimate bits;
};

struct Census {
  /// The real towns of every band in turn, as far as they have been asked.
  std::vector<Placed> placed;
  /// Of those that are whole.
  std::vector<BandRecall> bands;
  /// Once the counted bands are whole.
  std::optional<Knowledge> known;
};

Started<Census> start_census(Model& model, const CensusRequest& request);

}  // namespace mm::model
