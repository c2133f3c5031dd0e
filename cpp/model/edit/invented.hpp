// Names of two tokens that the model has never met, put together from its own vocabulary.
#pragma once

#include <string>
#include <vector>

#include "model/edit/fill.hpp"
#include "model/edit/sentence.hpp"

namespace mm::model {

struct Invented : Sentence {
  std::string name;
};

/// Adds the stages that put `count` names in `into`. Every argument must outlive them.
void add_invented(Operation& operation, const Model& model, const InventedFacts& facts, int count,
                  std::vector<Invented>& into);

}  // namespace mm::model
