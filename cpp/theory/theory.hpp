// What to expect of keys that are uniform on the unit sphere.
#pragma once

#include <optional>
#include <vector>

#include "stores/stores.hpp"

namespace mm {

/// The density of the similarity of two random keys, for `similarity` strictly between −1 and 1.
double similarity_density(double similarity, int dim);

/// What one store should do in one setting, at any number of memories.
class Theory {
 public:
  /// `query_similarity` is the cosine between a query and its key, in (0, 1]. `shared_value` is
  /// the share of each value's energy that is common to all, from 0 to 1.
  Theory(const Store& store, int dim, double sharpness, double query_similarity = 1,
         double shared_value = 0);

  /// Empty for least squares with an inexact query or a shared value, as are the next two.
  [[nodiscard]] std::optional<double> ratio(double memories) const;

  /// Memories held before interference matches the signal.
  [[nodiscard]] std::optional<double> capacity() const;

  /// Empty also for stores that are not linear.
  [[nodiscard]] std::optional<double> read_error(double memories) const;

  /// The store's short estimate of its capacity, if it has one. It assumes no shared value.
  [[nodiscard]] std::optional<double> rule_of_thumb() const;

 private:
  [[nodiscard]] bool ideal() const { return query_similarity_ == 1 && shared_value_ == 0; }

  const Store* store_;
  int dim_;
  double sharpness_;
  double query_similarity_;
  double shared_value_;
  double log_ratio_of_one_ = 0;  ///< ln(√E[g²] / signal): what one other memory contributes.
  double coherence_ = 0;         ///< E[g]² / E[g²]: how far the weights share a sign and size.
};

/// eˣ, held below infinity. Only a signal too faint for a double gets that far.
double finite_exp(double x);

/// Where a curve first reaches a ratio of 1, if it does. `memories` must be ascending. Interference
/// adds in squares, so between two points ratio² is taken to be linear in memories.
std::optional<double> first_crossing(const std::vector<double>& memories,
                                     const std::vector<double>& ratios);

}  // namespace mm
