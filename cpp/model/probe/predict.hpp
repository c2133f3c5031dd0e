// Operations that ask what comes next.
#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

namespace mm::model {

/// One memory of an MLP.
struct Unit {
  int layer = 0;
  int unit = 0;
};

/// Holds these units at zero, at the last token.
Inquiry silenced(const Tokens& tokens, std::span<const Unit> units);

struct ReadRequest {
  Inquiries inquiries;
  std::vector<Write> edits = {};
};

Started<std::vector<Reply>> start_read(Model& model, const ReadRequest& request);

struct PredictRequest {
  std::string prompt;
  int top = 1;
  std::vector<Write> edits = {};
  std::vector<Unit> silence = {};
  /// Whether to give the prompt's tokens, and how much each layer wrote at each.
  bool shares = false;
};

struct Prediction {
  /// The prompt's.
  std::vector<Token> tokens;
  /// Likeliest first.
  std::vector<Candidate> next;
  /// At token × layers + layer, from 0 to 1: see `Reply`.
  std::vector<float> attention;
  std::vector<float> mlp;
};

Started<Prediction> start_predict(Model& model, const PredictRequest& request);

struct CompleteRequest {
  std::string prompt;
  /// The most to add.
  int tokens = 0;
  std::vector<Write> edits = {};
};

/// Greedy. It ends early at the model's end token, or when the context is full.
Started<std::string> start_complete(Model& model, const CompleteRequest& request);

}  // namespace mm::model
