#include "keys/report.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "stores/weight_sums.hpp"
#include "theory/theory.hpp"

namespace mm {
namespace {

// Two copies of one key have a ratio of exactly 1, which rounding must not hide.
constexpr double kNearlyOne = 1 - 1e-9;

constexpr int kAnglesPerBin = 16;

std::optional<double> if_finite(double number) {
  return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

}  // namespace

std::vector<double> gated_curve(const std::vector<int>& memories,
                                const std::vector<int>& slice_ends, const Vector& log_interference,
                                double log_signal, int queries) {
  std::vector<double> ratios;
  WeightSums total;
  int slice = 0;
  for (const int size : memories) {
    for (; slice < log_interference.size() && slice_ends[slice] <= size; ++slice) {
      if (std::isfinite(log_interference[slice])) {
        total += {.log_scale = log_interference[slice], .squares = 1};
      }
    }
    ratios.push_back(std::exp(total.log_interference() - log_signal) /
                     std::sqrt(std::min(size, queries)));
  }
  return ratios;
}

std::optional<double> gated_capacity(double ratio, int memories) {
  return if_finite(1 + ((memories - 1) / (ratio * ratio)));
}

std::optional<double> least_squares_capacity(const std::vector<int>& memories,
                                             const std::vector<double>& ratios) {
  double size_before = 1;
  double square_before = 0;
  for (size_t point = 0; point < memories.size(); ++point) {
    const double square = ratios[point] * ratios[point];
    if (square >= kNearlyOne) {
      const double along = std::min(1.0, (1 - square_before) / (square - square_before));
      return size_before + (along * (memories[point] - size_before));
    }
    size_before = memories[point];
    square_before = square;
  }
  return std::nullopt;
}

std::optional<double> effective_dim(double outer_product_ratio, int memories) {
  return if_finite((memories - 1) / (outer_product_ratio * outer_product_ratio));
}

double softmax_share(double similarity, int directions, double sharpness, double softmax_ratio,
                     int queries) {
  const double relative = std::exp((sharpness * (similarity - 1)) - std::log(softmax_ratio));
  return std::min(1.0, directions * relative * relative / queries);
}

std::vector<double> random_histogram(int dim, int bins) {
  std::vector<double> shares(bins);
  for (int bin = 0; bin < bins; ++bin) {
    // Integrating over the angle avoids the density's poles at dim 2.
    const double start = std::acos((2.0 * (bin + 1) / bins) - 1);
    const double step = (std::acos((2.0 * bin / bins) - 1) - start) / kAnglesPerBin;
    for (int i = 0; i < kAnglesPerBin; ++i) {
      const double angle = start + ((i + 0.5) * step);
      shares[bin] += similarity_density(std::cos(angle), dim) * std::sin(angle) * step;
    }
  }
  return shares;
}

}  // namespace mm
