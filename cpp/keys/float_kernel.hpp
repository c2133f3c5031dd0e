// Similarities of given keys. Random keys can be rounded to integers, because the rounded key is
// then the key; given keys cannot, so they have a kernel of their own in single precision.
#pragma once

#include <vector>

#include "matrix.hpp"

namespace mm {

/// Unit queries, laid out so that one vector holds the same coordinate of four of them.
class QueryPanels {
 public:
  /// The kernel works on blocks of this many keys by this many queries, held in registers.
  static constexpr int kKeysAtOnce = 4;
  static constexpr int kQueriesAtOnce = 8;

  explicit QueryPanels(const FloatMatrix& queries);

  /// Compares `key_count` rows of `keys`, from row `first`, with the first `query_count` queries.
  /// `similarities` gets one row a key, held to [−1, 1] and padded to whole blocks.
  void compare(const FloatMatrix& keys, int first, int key_count, int query_count,
               FloatMatrix& similarities) const;

 private:
  int dim_;
  std::vector<float> panels_;  ///< [block of queries][coordinate][query]
};

}  // namespace mm
