// The backward pass: how an answer's likelihood depends on what one MLP adds.
#pragma once

#include <vector>

#include "model/inquiry.hpp"
#include "model/weights.hpp"
#include "products/rows.hpp"

namespace mm::model {

/// A prompt, and how it should go on.
struct Example {
  std::vector<int> tokens;
  std::vector<int> answer;
  int token = 0;  ///< The first in the prompt at which a value is meant to be read.
  /// By how much each token of the answer should outscore every other token, in logits.
  double lead = 0;
  /// The lead grows by this share of what the token trails by at first. So it stays ahead for a key
  /// that reads only part of the value.
  double headroom = 0;
  std::vector<double> leads = {};  ///< Of each token, once the first reading has settled them.
  /// Which value serves each token of the answer. If there are none, the first serves them all.
  std::vector<int> values = {};
};

/// Reads an example, and records from `layer` up all that `Backward` needs.
Inquiry taped_inquiry(const ModelConfig& config, const Example& example, int layer);

/// How an example stands.
struct Outcome {
  double probability = 1;  ///< Of the whole answer.
  bool met = true;         ///< Whether every token has its lead.
  /// The logits that each token should gain: what its lead lacks and a little more, or else 0.
  std::vector<double> wanted;
  std::vector<double> leads;  ///< Those that were asked for.
};

/// The loss sums over the answers' tokens: each one's log odds, times minus its wanted gain. The
/// weights and the writes must outlive it.
class Backward {
 public:
  /// `tapes` are the replies to each example's `taped_inquiry`.
  Backward(const Weights& weights, const std::vector<Write>& writes, std::vector<Example> examples,
           int layer, std::vector<Reply> tapes);

  [[nodiscard]] const std::vector<Outcome>& outcomes() const { return outcomes_; }
  /// After the layer, at the example's `token`.
  [[nodiscard]] double residual_norm(int example) const;

  /// Goes back through the unembedding, or through one layer.
  void step();
  [[nodiscard]] bool done() const { return layer_ == lowest_; }
  /// Once it is done, adds the gradient of an example's loss with respect to a value that is
  /// written under `key`, or if that is empty, added at the example's `token`. Both lists are
  /// padded.
  void add_gradient(int example, const std::vector<float>& key, std::vector<float>& sum) const;

 private:
  /// A token that the value can reach.
  struct Place {
    int example;
    int token;
  };

  [[nodiscard]] const float* taped(Hook hook, int layer, Place place) const;
  [[nodiscard]] Rows zeros(int width) const;
  void score_answers();
  void unembedding_backward();
  void mlp_backward(const LayerWeights& weights);
  void attention_backward(const LayerWeights& weights);
  void heads_backward(int row, const float* heads, Rows& queries, Rows& keys, Rows& values) const;
  /// Back through the norm of each head that `projection` gives, if the model has one.
  void head_norm_backward(const Linear& projection, const Norm& norm, Rows& gradients) const;

  const Weights& weights_;
  const ModelConfig& config_;
  const std::vector<Write>& writes_;
  std::vector<Example> examples_;
  std::vector<Reply> tapes_;
  int lowest_;
  int layer_;  ///< `gradients_` is for the residual after this layer.
  std::vector<Place> places_;
  Rotary rotary_;
  std::vector<Outcome> outcomes_;
  std::vector<int> answer_rows_;
  Rows logit_gradients_;  ///< The loss's gradient in the logits, at each of `answer_rows_`.
  Rows gradients_;        ///< In the residual, at each place.
};

}  // namespace mm::model
