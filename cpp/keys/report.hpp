// From sums over slices of given keys to the numbers that people read.
#pragma once

#include <optional>
#include <vector>

#include "matrix.hpp"

namespace mm {

/// A gated store's ratio at each size in `memories`. Slice i of the keys ends at `slice_ends[i]`
/// and adds interference e^`log_interference[i]`; every size must be the end of a slice.
std::vector<double> gated_curve(const std::vector<int>& memories,
                                const std::vector<int>& slice_ends, const Vector& log_interference,
                                double log_signal, int queries);

/// Squared interference grows in proportion to the number of other keys, so one ratio gives the
/// capacity. Empty if the ratio is 0, or so small that the capacity overflows.
std::optional<double> gated_capacity(double ratio, int memories);

/// Where least squares' curve first reaches 1, or empty if it never does. Past the keys' rank its
/// square is close to a straight line, and sizes that double leave no bend in the last step.
std::optional<double> least_squares_capacity(const std::vector<int>& memories,
                                             const std::vector<double>& ratios);

/// 1 / the mean squared similarity, which is what the outer product's ratio measures.
std::optional<double> effective_dim(double outer_product_ratio, int memories);

/// One pair's share of softmax's squared interference. `directions` is how many of its two keys
/// are among the `queries`.
double softmax_share(double similarity, int directions, double sharpness, double softmax_ratio,
                     int queries);

/// The share of pairs of random keys in each of `bins` equal bins of similarity from −1 to 1.
std::vector<double> random_histogram(int dim, int bins);

}  // namespace mm
