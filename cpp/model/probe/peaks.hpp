// Where each unit of a model fired hardest, over some texts.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "model/edit/phrases.hpp"

namespace mm::model {

struct Peak {
  float strength = 0;  ///< The activation's size. It is 0 for a place that is still empty.
  uint16_t text = 0;
  uint16_t token = 0;
};

struct Peaks {
  Texts texts;
  /// How many have been read. Work that is stopped goes on from here.
  size_t read = 0;
  /// At 2 × (layer × units + unit), for positive activations and then negative. Strongest first.
  std::vector<std::array<Peak, 3>> found = {};
};

}  // namespace mm::model
