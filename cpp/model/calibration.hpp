// What is measured of a model when it is first packed, with one byte for each weight.
#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

namespace mm::model {

struct Calibration {
  /// The first layer after which a fact is more in the last token's stream than in its subject's.
  int handover = 0;
  /// As in `ModelConfig`.
  std::vector<std::string> fine_tensors;
  std::vector<int> fine_columns;
  std::string weights;  ///< Their id.
};

/// Refuses a model whose output is not sane.
Calibration calibrate(Model& model);

}  // namespace mm::model
