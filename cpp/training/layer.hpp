#pragma once

#include <algorithm>
#include <vector>

#include "matrix.hpp"
#include "training/database.hpp"

namespace mm {

/// One attention layer with a residual path, and no normalisation, biases or positions. It reads
/// a subject and then a predicate, and scores the objects at the predicate's position.
struct LayerWidths {
  int model_dim = 8;  ///< 1 to 32.
  int heads = 2;      ///< 1 to 8.
  int qk_dim = 1;     ///< 1 to 32.
  int vo_dim = 8;     ///< 1 to 32.
};

/// Where each matrix starts among the weights. All are row-major and act on row vectors. W_E comes
/// first, with the subjects' rows above the predicates'.
struct LayerLayout : LayerWidths {
  /// Throws if the database or a width is out of range.
  LayerLayout(const Database& database, const LayerWidths& widths);

  int subjects;
  int predicates;
  int objects;

  int tokens() const { return subjects + predicates; }
  int unembedding() const { return tokens() * model_dim; }
  int query(int head) const {
    return unembedding() + model_dim * (objects + 2 * head * (qk_dim + vo_dim));
  }
  int key(int head) const { return query(head) + model_dim * qk_dim; }
  int value(int head) const { return key(head) + model_dim * qk_dim; }
  int output(int head) const { return value(head) + model_dim * vo_dim; }
  int parameters() const { return query(heads); }

  /// Wong's bound on the rank of the layer tensor. The query-key width plays no part.
  int head_rank_bound() const { return model_dim + heads * vo_dim * predicates; }
  /// A second bound: each predicate's slice passes through W_U.
  int width_rank_bound() const { return model_dim * predicates; }
  /// The tighter of the two.
  int rank_bound() const { return std::min(head_rank_bound(), width_rank_bound()); }
};

/// The layer tensor, held as its circuits in double precision.
class LayerTensor {
 public:
  LayerTensor(const LayerLayout& layout, const float* weights);

  /// The share of a head's attention that goes to the subject.
  double attention(int head, int subject, int predicate) const;

  /// Rows that sum to the logits for one pair: the direct path, then each head.
  Matrix parts(int subject, int predicate) const;

 private:
  struct Head {
    Matrix queries;  ///< W_E W_Q
    Matrix keys;     ///< W_E W_K
    Matrix votes;    ///< W_E W_V W_O W_U
  };

  LayerLayout layout_;
  Matrix direct_;  ///< W_E W_U
  std::vector<Head> heads_;
};

/// What a layer says when asked each pair, in the order of `Database::answers`.
struct LayerAnswers {
  /// Candidates listed for each pair: the highest logits in order, except that the right object
  /// takes the last place if it is not among them.
  int listed = 0;
  std::vector<int> candidates;       ///< pairs × listed
  std::vector<float> probabilities;  ///< pairs × listed
  /// pairs × listed × (1 + heads): the direct path, then each head. Softmax ignores a shift of all
  /// logits, so each part is measured from its own mean over the objects.
  std::vector<float> parts;
  std::vector<float> attention;  ///< pairs × heads: the share paid to the subject.
};

LayerAnswers ask_every_pair(const Database& database, const LayerWidths& widths,
                            const float* weights);

}  // namespace mm
