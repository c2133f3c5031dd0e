#pragma once

#include <cstdint>
#include <optional>

#include "stores/write_rules.hpp"

namespace mm {

struct PairStream {
  const WriteRule* rule;
  double decay;  ///< 0 to 1, for the rules that have one.
  int dim;       ///< 2 to 256.
  int writes;    ///< 1 to 1,024. A shorter stream is the start of a longer one.
  std::uint32_t seed = 0;
  /// The newest pair reuses the key of the memory of this age, from 1 to writes − 1.
  std::optional<int> reused_age = std::nullopt;
  double write_strength = 1;  ///< Above 0 and up to 1, for the delta rules.
  /// In place of `decay` and `write_strength`, take those that theory expects to recall most.
  bool best = false;
};

/// What a reused key returns: the weights of the two values written under it.
struct RewrittenKey {
  double old_weight;
  double new_weight;
};

struct RecallByAge {
  RuleSetting setting;  ///< What the rule used. It is 1 for what the rule does not have.
  AgeProfile measured;
  AgeProfile expected;                    ///< For a stream in which no key is reused.
  int recalled;                           ///< Memories whose signal exceeds their interference.
  std::optional<RewrittenKey> rewritten;  ///< Only if a key is reused.
};

/// Writes a stream of random keys by its rule, then reads with each of them.
RecallByAge recall_by_age(const PairStream& stream);

}  // namespace mm
