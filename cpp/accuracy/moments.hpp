// The weights that theory expects in a read, for keys that are uniform on the sphere.
#pragma once

#include <vector>

#include "accuracy/odds.hpp"
#include "stores/stores.hpp"
#include "stores/write_rules.hpp"

namespace mm {

/// A store of random keys, and how it is asked.
struct Filling {
  int dim = 64;  ///< It may exceed what can be measured.
  double memories = 1;
  double query_similarity = 1;
};

/// In units of the signal.
ReadMoments gated_moments(const Filling& filling, const Gate& gate, double sharpness);

struct ReadOutcome {
  double share;
  ReadMoments read;
};

/// The same reads, sorted by how near the nearest wrong key is. Under a steep gate that one key
/// can outweigh the rest, which averages over all reads would hide.
std::vector<ReadOutcome> gated_outcomes(const Filling& filling, const Gate& gate, double sharpness);

/// For an exact query.
ReadMoments least_squares_moments(const Filling& filling);

/// For the memory that `age` writes have followed, under a rule that corrects along keys or not at
/// all. These are the closed forms of the sums in `expected_by_age`.
ReadMoments moments_at_age(const Filling& filling, const Writing& rule, double age);

}  // namespace mm
