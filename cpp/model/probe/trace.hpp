// Activation patching: reads a spoilt sentence with one state copied in from the true one. The
// spoiling is a swap of its subject, or the noise of Meng and others (arXiv 2202.05262).
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/model.hpp"

namespace mm::model {

struct TraceRequest {
  std::string prompt;
  /// The same sentence about another subject. It is not used if there is noise.
  std::string against = {};
  /// What is restored. The default is the residual stream.
  const Activation* activation = &activation_of(Hook::kResidual);
  /// How many layers on each side are restored too.
  int reach = 0;
  /// What follows the prompt. By default, its likeliest next token. A space is put before it if
  /// that makes it likelier.
  std::optional<std::string> answer = {};
  /// What is added to each number of the subject's embeddings, in their own standard deviations.
  double noise = 0;
  /// The part of the prompt that gets the noise.
  std::string subject = {};
  /// How many draws of the noise are averaged. They are the same in every run.
  int draws = 10;
  /// One token, in place of `answer`.
  std::optional<int> token = {};
};

struct OtherSentence {
  std::vector<Token> tokens;
  /// With noise, in the first draw.
  Candidate answer;
  /// Of the prompt's answer, with nothing restored.
  double probability = 0;
};

struct Trace {
  /// The prompt's.
  std::vector<Token> tokens;
  /// The answer's first token, with the probability of the whole answer.
  Candidate answer;
  std::string answer_text;
  /// The positions that got noise.
  std::vector<int> noised;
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

/// It uses only the request's two sentences and its answer.
Started<HeadTrace> start_head_trace(Model& model, const TraceRequest& request);

}  // namespace mm::model
