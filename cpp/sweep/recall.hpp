// One recall, drawn as a bar for each memory or run of memories.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "operation.hpp"
#include "sweep/weights.hpp"

namespace mm {

struct RecallOptions {
  const Store* store = nullptr;
  double dim = 0;
  double memories = 0;
  uint32_t seed = 0;
  /// How many bars there is room for, 1 to 4,096.
  double columns = 0;
  std::optional<double> sharpness{};
};

/// A true answer for the first `reached` memories.
struct Recall : RecallSummary {
  int reached = 0;
  /// How many columns all the memories will fill: one each, if there is room.
  int columns = 0;
  /// For each column reached, the extremes of its weights over the target's. That counts as 0.
  std::vector<float> low;
  std::vector<float> high;
  /// The target is the first memory, whatever their number.
  int target_column = 0;
};

Started<Recall> start_recall(const RecallOptions& options);

}  // namespace mm
