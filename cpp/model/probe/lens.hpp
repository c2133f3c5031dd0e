// The logit lens: what the model would say if it stopped after each layer.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace mm::model {

struct LensRequest {
  std::string prompt;
  int top = 1;
  /// Looks only at the last token, and gives this one's probability there.
  std::optional<int> answer = {};
};

struct Lens {
  std::vector<Token> tokens;
  /// At [layer][token], likeliest first.
  std::vector<std::vector<std::vector<Candidate>>> guesses;
  /// The answer's probability after each layer.
  std::vector<double> answer;
};

Started<Lens> start_lens(Model& model, const LensRequest& request);

}  // namespace mm::model
