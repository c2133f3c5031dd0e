#pragma once

#include <optional>
#include <vector>

#include "matrix.hpp"
#include "stores/linear_store.hpp"

// Stores small enough to draw: keys and values are points in a plane. A single vector is a matrix
// of one row, like one row of the keys.

namespace mm {

/// Reading the matrix value × keyᵀ. The key may have any length.
struct OnePair {
  Matrix matrix;
  Matrix read;
  Matrix projection;  ///< Of the query onto the key's line; zero for a zero key.
  double overlap;     ///< key · query
  double key_length;
  int rank;
};

OnePair read_one_pair(const Matrix& key, const Matrix& value, const Matrix& query);

/// Reading a few pairs. Matrices with a row for each pair keep the pairs' order.
struct PlanarRead {
  Matrix keys;   ///< Scaled to length 1.
  Matrix filed;  ///< The keys again, or their duals.
  Vector filed_lengths;
  Matrix gram;
  Matrix matrix;
  Matrix weights;  ///< One row.
  Matrix legs;     ///< weight × key: the perpendiculars' feet, or the legs of the walk.
  Matrix parts;    ///< weight × value: they add up to the read.
  Matrix read;
  Matrix axes;                  ///< Semi-axes of the unit circle's image, as rows, longest first.
  double stretch;               ///< The longest one's length, σ_max.
  std::optional<double> angle;  ///< Between the first two keys, in degrees, unless one is zero.
};

/// Takes 2 or 3 pairs.
PlanarRead read_planar(LinearStore store, const Matrix& keys, const Matrix& values,
                       const Matrix& query);

/// Reading the outer-product store with one of its own keys.
struct PlanarRecall {
  PlanarRead read;
  double leak;  ///< The distance from the read to the signal.
};

/// `target` counts from 0.
PlanarRecall recall_planar(const Matrix& keys, const Matrix& values, int target);

/// One step of gradient descent, seen as a write.
struct GradientWrite {
  int example;
  Matrix value;    ///< −η ∂ℓ/∂y
  Matrix pair;     ///< value × inputᵀ
  Matrix outputs;  ///< For every input, after the step.
};

struct GradientDescent {
  Matrix inputs;  ///< Scaled to length 1.
  Matrix start;
  Matrix start_outputs;
  std::vector<GradientWrite> writes;
  Matrix trained;  ///< By stepping down the gradient with respect to the weights.
  Matrix summed;   ///< The start plus all the pairs.
  double loss;     ///< Half the squared distance from output to goal, summed over the examples.
};

/// Trains y = Wx on the examples in turn, for 0 to 1,000 steps at a rate from 0 to 2.
GradientDescent descend_planar(const Matrix& inputs, const Matrix& goals, double learning_rate,
                               int steps);

}  // namespace mm
