// The keys that every edit leaves alone, whatever its fact.
#pragma once

#include <optional>

#include "model/edit/duals.hpp"
#include "model/edit/reader.hpp"

namespace mm::model {

/// Records the MLP's activations at each token from `first` on.
Inquiry key_inquiry(Tokens tokens, int layer, int first);

/// Runs `reading`, and between its steps lets `moments` take in the keys that it brings.
Loop with_moments(Loop reading, Moments& moments);

/// The mean kkᵀ of ordinary text and of first tokens, in the unedited model.
struct Background {
  int layer = 0;
  bool outer_product = false;  ///< Then ordinary text is left out.
  Moments moments;
  double square = 0;  ///< The mean |k|² of ordinary text.
};

/// Adds a stage that fills `into`. One edit tends to follow another in the same layer, so `latest`
/// is used if it serves, and is otherwise replaced. Both must outlive the stage.
void add_background(Operation& operation, const Reader& reader, std::optional<Background>& latest,
                    Background& into);

}  // namespace mm::model
