// KᵀK for keys of some thousand dimensions, and equations in it, solved a few milliseconds at a
// time.
#pragma once

#include <vector>

#include "matrix.hpp"
#include "model/inquiry.hpp"

namespace mm::model {

/// Only the lower half is held, as strips of columns.
class Gram {
 public:
  explicit Gram(int dim);

  [[nodiscard]] int dim() const { return dim_; }

  /// Adds kkᵀ for each row of `keys`.
  void add_keys(const FloatMatrix& keys);
  void add(const Gram& other, double weight);
  void add_to_diagonal(double amount);

  /// Turns the next strip into that of the Cholesky factor, and gives whether it was the last.
  bool factorise_strip();
  /// Once it is factorised: the inverse times each row.
  [[nodiscard]] Matrix solve(const Matrix& rows) const;

 private:
  int dim_;
  std::vector<Eigen::MatrixXd> strips_;
  size_t factorised_ = 0;
};

// How similar an MLP's keys are to one another, and to what has been written.

using Keys = std::vector<std::vector<float>>;

/// Refuses vectors of unequal length.
double dot_in_doubles(const std::vector<float>& a, const std::vector<float>& b);

/// How similar keys are to the first of them, which was written.
struct Overlaps {
  std::vector<double> cosines;
  /// What the write gives each, along what it gives the first: the share of the value that leaks.
  std::vector<double> weights;
};
Overlaps overlaps(const Write& write, const Keys& keys);

/// Over all pairs of keys.
struct Crowding {
  double mean_cosine = 0;
  double effective_dim = 0;  ///< One over the mean squared cosine.
};
Crowding crowding(const Keys& keys);

/// What the writes together give each key, against the value of the write that `values` names for
/// it: the squared misses over the squared values.
double read_error(const std::vector<Write>& writes, const Keys& keys,
                  const std::vector<int>& values);

}  // namespace mm::model
