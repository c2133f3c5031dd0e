// The chance that a read points to its own word, from the sizes of its weights.
#pragma once

#include <array>
#include <vector>

namespace mm {

/// What theory expects of the weights in one read.
struct ReadMoments {
  double signal = 0;
  double signal_variance = 0;
  /// Σw, Σw², Σw³ and Σw⁴ over the other memories.
  std::array<double, 4> others{};
  /// The weight of one more memory, which is known and is not among those.
  double neighbour = 0;
};

/// For a vocabulary of random unit vectors, from which each memory has drawn its value.
///
/// A wrong word scores in two ways. It has a chance cosine with the read, which follows the
/// sphere's own law. It also gets the weights of the memories that hold it: a Poisson number of
/// normal steps, fitted to the second, third and fourth moments. Words are taken to be independent.
class DecodingOdds {
 public:
  DecodingOdds(int vocabulary, int value_dim);

  [[nodiscard]] double accuracy(const ReadMoments& read) const;
  [[nodiscard]] double guess() const { return 1 / vocabulary_; }

 private:
  /// The chance that a random word's cosine with a fixed direction exceeds `cosine`.
  [[nodiscard]] double cosine_tail(double cosine) const;

  double vocabulary_;
  double value_dim_;
  std::vector<double> log_tails_;
  double rival_cosine_ = 0;  ///< What one word in the whole vocabulary exceeds by chance.
  /// The squared length of unit noise across the right word, at a few points with their shares.
  std::vector<std::array<double, 2>> across_;
};

}  // namespace mm
