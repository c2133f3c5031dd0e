// All that least squares needs to know about any number of keys: C = KᵀK and the sum of the keys.
#pragma once

#include <vector>

#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "simd.hpp"

namespace mm {

/// A scatter is a flat list: the lower triangle of C, row by row, and then the sum of the keys.
/// Scatters of separate keys add.
inline int scatter_size(int dim) { return (dim * (dim + 1) / 2) + dim; }

Matrix scatter_gram(const double* scatter, int dim);
Vector scatter_key_sum(const double* scatter, int dim);

/// Sums a tile in single precision and adds the result in double.
class ScatterKernel {
 public:
  explicit ScatterKernel(int dim) : dim_(dim) {}

  /// Adds the first `count` keys that `tiles` has just drawn.
  void add(const KeyTiles& tiles, int count, double* scatter);

 private:
  int dim_;
  std::vector<Float4> coordinates_;
};

}  // namespace mm
