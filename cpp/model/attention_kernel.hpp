// One layer's attention: a store that each token writes to, and then reads with a softmax.
#pragma once

#include <vector>

#include "model/config.hpp"
#include "model/context.hpp"
#include "model/inquiry.hpp"
#include "model/rows.hpp"

namespace mm::model {

/// Consecutive tokens of one prompt, which are consecutive rows of the activations.
struct TokenRun {
  int position;  ///< Of the first, in its prompt.
  int row;
  int count;
};

class Attention {
 public:
  explicit Attention(const ModelConfig& config);

  /// Writes each token's key and value into the KV cache.
  void write(const TokenRun& tokens, const Rows& keys, const Rows& values, Pages& pages);

  /// Applies a prompt's blinding to what is read from now on. It must outlive that reading.
  void blind(const Blinding& blinding, int layer) {
    blinding_ = &blinding;
    layer_ = layer;
  }

  /// Gives each head's mix of the values up to its own token.
  void read(const TokenRun& tokens, const Rows& queries, const Pages& pages, Rows& heads);

  /// The weights of each head in turn, on the tokens up to `position`.
  std::vector<float> weights(int position, const float* queries, const Pages& pages);

  /// Each head's |query| × |key − the keys' mean| / √dim, with the root mean square over the keys
  /// up to `position`. The first token's key is unlike the rest, and is left out.
  std::vector<float> sharpness(int position, const float* queries, const Pages& pages) const;

 private:
  /// One head at one token.
  struct HeadQuery {
    const float* query;
    float* output;
    int position;
    int head;
    float total = 0;  ///< Of its row of `scores_`.
  };

  /// Fills `scores_` with the weights of `head_queries_`, before they are divided by their total.
  void weigh(int key_head, const Pages& pages);
  void mix(int key_head, const Pages& pages);
  void hide_scores(const HeadQuery& query, float* scores) const;

  const ModelConfig& config_;
  const Blinding* blinding_ = nullptr;
  int layer_ = 0;
  std::vector<HeadQuery> head_queries_;  ///< Of one key head, in order of position.
  QuantisedRows queries_;
  Rows scores_;
  QuantisedRows weights_;
  Rows mixes_;
  std::vector<float> ones_;  ///< The values' scales are in the weights instead.
};

}  // namespace mm::model
