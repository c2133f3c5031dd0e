#include "theory/theory.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>

namespace mm {
namespace {

// The eight-point Gauss–Legendre rule: the positive nodes, each with its weight.
constexpr std::array<std::array<double, 2>, 4> kGaussLegendre = {{
    {0.1834346424956498, 0.3626837833783620},
    {0.5255324099163290, 0.3137066458778873},
    {0.7966664774136267, 0.2223810344533745},
    {0.9602898564975363, 0.1012285362903763},
}};

// Even, so that a gate's kink at similarity 0 falls between panels. The narrowest peak, at the
// largest dimension and sharpness, still spans more than one.
constexpr int kAnglePanels = 64;

/// ln ∫ sin^(dim − 2) θ dθ over [0, π].
double log_angle_area(int dim) {
  return (std::log(M_PI) / 2) + std::lgamma((dim - 1) / 2.0) - std::lgamma(dim / 2.0);
}

struct SphereMoments {
  double mean = 0;
  double mean_square = 0;
};

/// Integrates over the angle, because the density of its cosine is singular in two dimensions.
/// Doubles suffice: the largest square is e^512, and angles whose density vanishes add nothing.
SphereMoments moments_on_sphere(const Gate& gate, int dim, double sharpness) {
  constexpr double kHalfPanel = M_PI / kAnglePanels / 2;
  const double log_area = log_angle_area(dim);
  SphereMoments moments;
  for (int panel = 0; panel < kAnglePanels / 2; ++panel) {
    for (const auto& [node, node_weight] : kGaussLegendre) {
      for (const double offset : {-node, node}) {
        const double angle = ((2 * panel) + 1 + offset) * kHalfPanel;
        const double share =
            node_weight * kHalfPanel * std::exp(((dim - 2) * std::log(std::sin(angle))) - log_area);
        const double near = gate.weight(std::cos(angle), sharpness);
        const double far = gate.weight(-std::cos(angle), sharpness);
        moments.mean += share * (near + far);
        moments.mean_square += share * ((near * near) + (far * far));
      }
    }
  }
  return moments;
}

/// Drops the digits that are only the quadrature's error, so that 65 is not 64.99999999999946.
double ten_digits(double x) {
  const double scale = std::pow(10, 9 - std::floor(std::log10(x)));
  return scale < 1 ? x : std::round(x * scale) / scale;
}

}  // namespace

double finite_exp(double x) { return std::min(std::exp(x), std::numeric_limits<double>::max()); }

double similarity_density(double similarity, int dim) {
  return std::exp(((dim - 3) / 2.0 * std::log1p(-similarity * similarity)) - log_angle_area(dim));
}

Theory::Theory(const Store& store, int dim, double sharpness, double query_similarity,
               double shared_value)
    : store_(&store),
      dim_(dim),
      sharpness_(sharpness),
      query_similarity_(query_similarity),
      shared_value_(shared_value) {
  if (store.gated()) {
    const SphereMoments moments = moments_on_sphere(store.gate, dim, sharpness);
    log_ratio_of_one_ =
        (std::log(moments.mean_square) / 2) - store.gate.log_signal(query_similarity, sharpness);
    coherence_ = moments.mean * moments.mean / moments.mean_square;
  }
}

// With n other memories, interference² is n E[g²] + shared × n (n − 1) E[g]².
std::optional<double> Theory::ratio(double memories) const {
  if (!store_->gated()) {
    return ideal() ? std::optional(std::sqrt(std::max(0.0, (memories / dim_) - 1))) : std::nullopt;
  }
  const double others = memories - 1;
  const double effective = others * (1 + (shared_value_ * coherence_ * std::max(0.0, others - 1)));
  return finite_exp(log_ratio_of_one_ + (std::log(effective) / 2));
}

std::optional<double> Theory::capacity() const {
  if (!store_->gated()) {
    return ideal() ? std::optional(2.0 * dim_) : std::nullopt;
  }
  const double unshared = finite_exp(-2 * log_ratio_of_one_);
  const double common = shared_value_ * coherence_;
  if (common == 0 || unshared <= 1) {
    return ten_digits(1 + unshared);
  }
  // The positive root n of common n² + (1 − common) n = unshared.
  const double linear = 1 - common;
  const double root = std::sqrt((linear * linear) + (4 * common * unshared));
  return ten_digits(1 + (2 * unshared / (linear + root)));
}

std::optional<double> Theory::read_error(double memories) const {
  if (!store_->gated()) {
    return ideal() ? std::optional(std::max(0.0, 1 - (dim_ / memories))) : std::nullopt;
  }
  if (!store_->linear) {
    return std::nullopt;
  }
  const double shortfall = 1 - query_similarity_;
  return (shortfall * shortfall) + ((memories - 1) / dim_);
}

std::optional<double> Theory::rule_of_thumb() const {
  if (store_->rule_of_thumb == nullptr || (!store_->gated() && !ideal())) {
    return std::nullopt;
  }
  const double exact = store_->rule_of_thumb(dim_, sharpness_);
  if (!store_->gated()) {
    return exact;
  }
  const Gate& gate = store_->gate;
  const double signal = gate.weight(query_similarity_, sharpness_) / gate.weight(1, sharpness_);
  return exact * signal * signal;
}

namespace {

// Two copies of one key have a ratio of exactly 1, which rounding must not hide.
constexpr double kNearlyOne = 1 - 1e-9;

}  // namespace

std::optional<double> first_crossing(const std::vector<double>& memories,
                                     const std::vector<double>& ratios) {
  double before = 1;
  double square_before = 0;
  for (size_t i = 0; i < std::min(memories.size(), ratios.size()); ++i) {
    const double square = ratios[i] * ratios[i];
    if (square >= kNearlyOne) {
      const double along = std::min(1.0, (1 - square_before) / (square - square_before));
      return before + (along * (memories[i] - before));
    }
    before = memories[i];
    square_before = square;
  }
  return std::nullopt;
}

}  // namespace mm
