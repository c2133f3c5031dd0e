// Activation patching: reads another sentence with one state copied in from the first.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace mm::model {

struct TraceRequest {
  std::string prompt;
  /// The same sentence about another subject.
  std::string against;
  /// What is restored. The default is the residual stream.
  const Activation* activation = &activation_of(Hook::kResidual);
  /// How many layers on each side are restored too.
  int reach = 0;
};

struct OtherSentence {
  std::vector<Token> tokens;
  Candidate answer;
  /// Of the prompt's answer, with nothing restored.
  double probability = 0;
};

struct Trace {
  /// The prompt's.
  std::vector<Token> tokens;
  /// The prompt's likeliest next token.
  Candidate answer;
  OtherSentence against;
  /// Where each of the prompt's tokens is copied to in the other sentence, or null for nowhere.
  std::vector<std::optional<int>> partners;
  /// The answer's probability, at [layer][token]. While it is under way, the lowest layers.
  std::vector<std::vector<double>> restored;
};

Started<Trace> start_trace(Model& model, const TraceRequest& request);

inline Trace trace(Model& model, const TraceRequest& request) {
  return result_of(start_trace(model, request));
}

struct HeadTrace {
  /// The answer's probability when one head's output at the last token is restored: [layer][head].
  std::vector<std::vector<double>> restored;
  /// In the prompt's own run, from its last token: [layer][head][token].
  std::vector<std::vector<std::vector<double>>> weights;
};

/// It uses only the request's two sentences.
Started<HeadTrace> start_head_trace(Model& model, const TraceRequest& request);

}  // namespace mm::model
