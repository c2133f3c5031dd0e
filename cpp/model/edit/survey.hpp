// Asks the model what kind of thing a subject is, and which others are like it.
#pragma once

#include <string>
#include <vector>

#include "model/edit/phrases.hpp"
#include "model/edit/reader.hpp"

namespace mm::model {

struct Survey {
  std::string subject;
  const Kind* kind = all_kinds().data();
  Texts look_alikes = {};  ///< The likeliest first.
};

/// Of a subject's look-alikes, a lone edit is fitted on so many.
constexpr int kFittedLookAlikes = 30;

/// Adds the stages that fill `surveys`, which must outlive them. Each passes over its `skipped`
/// likeliest look-alikes, and takes up to `count`.
void add_surveys(Operation& operation, const Reader& reader, std::vector<Survey>& surveys,
                 int skipped, int count);

}  // namespace mm::model
