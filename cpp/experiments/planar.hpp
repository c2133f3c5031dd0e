// Stores small enough to draw: keys and values are points in a plane, and a matrix is its two rows.
#pragma once

#include <optional>
#include <vector>

#include "matrix.hpp"
#include "stores/stores.hpp"

namespace mm {

/// Reading the matrix value × keyᵀ. The key may have any length.
struct OnePair {
  Pairs matrix;
  Pair read;
  Pair projection;  ///< Of the query onto the key's line; zero for a zero key.
  double overlap;   ///< key · query
  double key_length;
  int rank;
};

OnePair read_one_pair(const Pair& key, const Pair& value, const Pair& query);

struct StoredPair {
  Pair key;  ///< Of length 1, or zero.
  Pair value;
  Pair filed;  ///< What the value is filed under: the key, or its dual.
  double filed_length;
  double weight;
  Pair leg;   ///< weight × key: a perpendicular's foot, or a leg of the walk.
  Pair part;  ///< weight × value: the parts add up to the read.
};

/// Reading a few pairs.
struct PlanarRead {
  std::vector<StoredPair> pairs;
  Matrix gram;
  Pairs matrix;
  Pair read;
  Pair long_axis;  ///< A semi-axis of the unit circle's image, like the next.
  Pair short_axis;
  double stretch;               ///< The long one's length, σ_max.
  std::optional<double> angle;  ///< Between the first two keys, in degrees, unless one is zero.
};

/// Takes a linear store and 2 or 3 pairs. Keys are scaled to length 1.
PlanarRead read_planar(const Store& store, const Pairs& keys, const Pairs& values,
                       const Pair& query);

/// Reading the outer-product store with one of its own keys.
struct PlanarRecall : PlanarRead {
  double leak;  ///< The distance from the read to the signal.
};

/// `target` counts from 0.
PlanarRecall recall_planar(const Pairs& keys, const Pairs& values, int target);

/// One step of gradient descent, seen as a write.
struct GradientWrite {
  int example;
  Pair value;     ///< −η ∂ℓ/∂y
  Pairs pair;     ///< value × inputᵀ
  Pairs outputs;  ///< For every input, after the step.
};

struct GradientDescent {
  Pairs inputs;  ///< Scaled to length 1.
  Pairs start;
  Pairs start_outputs;
  std::vector<GradientWrite> writes;
  Pairs trained;  ///< By stepping down the gradient with respect to the weights.
  Pairs summed;   ///< The start plus all the pairs.
  double loss;    ///< Half the squared distance from output to goal, summed over the examples.
};

/// Trains y = Wx on the examples in turn, for 0 to 1,000 steps at a rate from 0 to 2.
GradientDescent descend_planar(const Pairs& inputs, const Pairs& goals, double learning_rate,
                               int steps);

}  // namespace mm
