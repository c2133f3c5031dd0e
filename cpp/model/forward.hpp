// The forward pass, for a block of tokens that may come from several prompts.
#pragma once

#include <span>
#include <vector>

#include "model/attention_kernel.hpp"
#include "model/context.hpp"
#include "model/inquiry.hpp"
#include "model/weights.hpp"
#include "products/rows.hpp"

namespace mm::model {

/// One prompt's share of a block.
struct Segment : TokenRun {
  const Inquiry* inquiry;
  Context* context;  ///< Holds the tokens before `position`, and gains these, layer by layer.
  Reply* reply;
  /// An earlier segment of the block, whose tokens before `position` are this one's too.
  const Context* follows = nullptr;
};

/// Applies a norm to each head of each row, if the model has it.
void norm_heads(const Norm& norm, Rows& heads);

/// Scores every token as the next, from each of these residuals.
void unembed_residuals(const Weights& weights, const Rows& residuals, Rows& logits);

/// Holds a block's activations. The weights and the writes must outlive it.
class Forward {
 public:
  Forward(const Weights& weights, const std::vector<Write>& writes);

  /// Starts a block. The segments' rows follow one another from 0. Each token starts as its
  /// embedding, unless `residuals` gives one for each position.
  void begin(std::vector<Segment> segments, std::span<const std::vector<float>> residuals);
  void run_layer(int layer);
  /// Scores what comes next, wherever in this block an inquiry asks.
  void predict();

  [[nodiscard]] std::span<const Segment> segments() const { return segments_; }

 private:
  void embed(const Inquiry& inquiry, int position, float* residual) const;
  void run_attention(const LayerWeights& weights);
  [[nodiscard]] Past past_of(const Segment& segment) const;
  /// Later tokens need only the last layer's keys and values. So unless something looks at the
  /// rest of that layer, each segment shrinks to its last token.
  void keep_last_tokens();
  void run_mlp(const LayerWeights& weights);

  /// `quantised` is `inputs`, rounded.
  void apply(const Linear& linear, const Rows& inputs, const QuantisedRows& quantised,
             Rows& outputs) const;
  void norm_and_quantise(const Rows& rows, const Norm& norm);
  /// Adds `written_` to the residual, and notes its share on each token's page.
  void write_to_residual(std::array<float, kPageTokens> Page::* shares);
  /// Fills `logits_` from the residual at these rows.
  void unembed(std::span<const int> rows);
  /// Does what the inquiries ask at this step of the current layer.
  void run_hooks(Hook hook, Rows& rows);

  const Weights& weights_;
  const std::vector<Write>& writes_;
  const ModelConfig& config_;
  std::vector<Segment> segments_;
  int layer_ = 0;
  Attention attention_;
  Rotary rotary_;
  Rows residual_, normed_, queries_, keys_, values_, heads_, gates_, ups_, units_, written_,
      logits_;
  QuantisedRows quantised_normed_, quantised_heads_, quantised_units_;
};

}  // namespace mm::model
