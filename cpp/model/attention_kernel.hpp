// One layer's attention: a store that each token writes to, and then reads with a softmax.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "model/config.hpp"
#include "model/context.hpp"
#include "model/inquiry.hpp"
#include "products/rows.hpp"

namespace mm::model {

/// Consecutive tokens of one prompt, which are consecutive rows of the activations.
struct TokenRun {
  int position;  ///< Of the first, in its prompt.
  int row;
  int count;
};

/// What one prompt's heads can read at one layer.
struct Past {
  const Pages* pages;
  const Blinding* blinding;
  int layer;
};

/// Reads for a few queries that share a key head, in one pass over the pages. Each thread has one.
class HeadReader {
 public:
  /// One head at one token.
  struct Query {
    const float* query;
    float* output;
    int position;
    int head;
  };

  static constexpr int kMostQueries = 24;

  explicit HeadReader(int dim);

  /// Comes before any query at a position below `length`, which then allocates nothing.
  void make_room(int length);
  /// Finds the weights of `queries`, which are in order of position.
  void weigh(std::span<const Query> queries, int key_head, const Past& past);
  [[nodiscard]] float weight(int query, int token) const {
    return scores_[query][token] / totals_[query];
  }
  /// Gives the queries just weighed their outputs.
  void mix(std::span<const Query> queries, int key_head, const Pages& pages);

 private:
  int dim_;
  QuantisedRows queries_;
  Rows scores_;  ///< The weights, before they are divided by their totals.
  std::array<float, kMostQueries> totals_{};
  QuantisedRows weights_;
  Rows mixes_;
  std::vector<float> ones_;  ///< The values' scales are in the weights instead.
};

class Attention {
 public:
  explicit Attention(const ModelConfig& config);

  /// Writes each token's key and value into the KV cache.
  void write(const TokenRun& tokens, const Rows& keys, const Rows& values, Pages& pages) const;

  /// Adds these tokens to the next `read`, which `past` must outlive.
  void ask(const TokenRun& tokens, const Past& past);
  /// Gives each head's mix of the values up to its own token.
  void read(const Rows& queries, Rows& heads);

  /// The weights of each head in turn, on the tokens up to `position`.
  std::vector<float> weights(int position, const float* queries, const Past& past);

  /// Each head's |query| × |key − the keys' mean| / √dim, with the root mean square over the keys
  /// up to `position`. The first token's key is unlike the rest, and is left out.
  std::vector<float> sharpness(int position, const float* queries, const Pages& pages) const;

 private:
  /// One pass of a reader. A key head's queries are numbered by token, and then by head.
  struct Pass {
    TokenRun tokens;
    Past past;
    int key_head;
    int first_query;
  };

  const ModelConfig& config_;
  int group_;  ///< The heads that share a key head.
  std::vector<HeadReader> readers_;
  std::vector<Pass> passes_;
};

}  // namespace mm::model
