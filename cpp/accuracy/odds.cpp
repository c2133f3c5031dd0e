#include "accuracy/odds.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace mm {
namespace {

// A cosine c is tabulated by its depth √(−(dim − 1) ln(1 − c²)), which is all but normal in any
// dimension.
constexpr double kDepthStep = 0.02;
constexpr int kDepths = 500;

// The right word's score is followed to five standard deviations either way.
constexpr double kScoreStep = 0.2;
constexpr int kScoreSteps = 25;

/// One outcome for the weights that a wrong word collects, less their mean.
struct Pile {
  double share;
  double mean;
  double variance;
};

template <typename Outcomes, typename Share>
void make_shares_whole(Outcomes& outcomes, Share share) {
  double total = 0;
  for (auto& outcome : outcomes) total += share(outcome);
  for (auto& outcome : outcomes) share(outcome) /= total;
}

/// The share of a normal step's mean square that its mean must supply, for a sum of such steps to
/// have κ₃² / κ₂κ₄ = `lopsidedness`.
double steady_share(double lopsidedness) {
  double share = 0;
  for (int bit = 1; bit <= 20; ++bit) {
    const double p = share + std::ldexp(1, -bit);
    if (p * (3 - (2 * p)) * (3 - (2 * p)) < lopsidedness * (3 - (2 * p * p))) share = p;
  }
  return share;
}

std::vector<Pile> piles_of(const std::array<double, 4>& others, double vocabulary) {
  constexpr double kNormalRate = 1e5;
  const double variance = others[1] / vocabulary;
  const double steady = steady_share((others[2] / others[1]) * (others[2] / others[3]));
  const double step = others[3] / others[1] / (3 - (2 * steady * steady));
  const double rate = variance / step;
  if (!(rate > 0 && rate < kNormalRate)) return {{1, 0, variance}};

  std::vector<Pile> piles;
  const double spread = std::sqrt(rate);
  const int stride = std::max(1, static_cast<int>(spread / 1.5));
  const int last = static_cast<int>(rate + (7 * spread)) + 3;
  for (int n = std::max(0, static_cast<int>(rate - (5 * spread))); n <= last; n += stride) {
    piles.push_back({std::exp((n * std::log(rate)) - rate - std::lgamma(n + 1)),
                     (n - rate) * std::sqrt(steady * step), n * (1 - steady) * step});
  }
  make_shares_whole(piles, [](Pile& pile) -> double& { return pile.share; });
  return piles;
}

/// A χ² variable with `freedom` degrees, as points and their shares.
std::vector<std::array<double, 2>> chi_square_points(double freedom) {
  constexpr int kPoints = 12;
  if (freedom >= 24) {
    const double reach = std::sqrt(6 * freedom);
    return {{freedom - reach, 1.0 / 6}, {freedom, 2.0 / 3}, {freedom + reach, 1.0 / 6}};
  }
  std::vector<std::array<double, 2>> points;
  const double low = std::max(0.0, std::sqrt(freedom) - 3.5);
  const double step = (std::sqrt(freedom) + 3.5 - low) / kPoints;
  for (int i = 0; i < kPoints; ++i) {
    const double length = low + ((i + 0.5) * step);
    points.push_back(
        {length * length, std::pow(length, freedom - 1) * std::exp(-length * length / 2)});
  }
  make_shares_whole(points, [](std::array<double, 2>& point) -> double& { return point[1]; });
  return points;
}

}  // namespace

DecodingOdds::DecodingOdds(int vocabulary, int value_dim)
    : vocabulary_(vocabulary),
      value_dim_(value_dim),
      log_tails_(kDepths),
      across_(chi_square_points(value_dim - 1)) {
  double tail = 0;
  for (int i = kDepths - 1; i >= 0; --i) {
    const double depth = (i + 0.5) * kDepthStep;
    tail += depth * std::exp(-depth * depth / 2) /
            std::sqrt(-std::expm1(-depth * depth / (value_dim_ - 1)));
    log_tails_[i] = std::log(tail);
  }
  for (double& log_tail : log_tails_) log_tail -= std::log(2 * tail);
  const auto likelier = [&](double log_tail) { return log_tail > -std::log(vocabulary_); };
  const double depth = kDepthStep * std::count_if(log_tails_.begin(), log_tails_.end(), likelier);
  rival_cosine_ = std::sqrt(-std::expm1(-depth * depth / (value_dim_ - 1)));
}

double DecodingOdds::cosine_tail(double cosine) const {
  const double square = std::min(1.0, cosine * cosine);
  const double place = std::sqrt(-(value_dim_ - 1) * std::log1p(-square)) / kDepthStep;
  double tail = 0;
  if (place < kDepths - 1) {
    const auto i = static_cast<size_t>(place);
    const double along = place - static_cast<double>(i);
    tail = std::exp(((1 - along) * log_tails_[i]) + (along * log_tails_[i + 1]));
  }
  return cosine < 0 ? 1 - tail : tail;
}

double DecodingOdds::accuracy(const ReadMoments& read) const {
  const double guess = 1 / vocabulary_;
  const double sum = read.others[0];
  const double squares = read.others[1];
  const double near = read.neighbour;
  if (!(read.signal > 0) || !std::isfinite(read.others[3] + (near * near))) return guess;
  if (squares == 0 && near == 0) return 1;

  // A positive gate adds the same mean weight to every word. That cancels between two words' own
  // scores, but not in what the other words leak into them.
  const double crowd = (squares + (sum * sum * guess)) * (1 - (2 * guess)) / value_dim_;
  const double leak = crowd + (near * near * (1 - (2 * guess)) / value_dim_);
  const double spread = std::sqrt(leak + (squares * guess) + read.signal_variance);
  const std::vector<Pile> piles = piles_of(read.others, vocabulary_);

  const auto chance_of_beating = [&](double rivals, double score) {
    if (rivals == 0) return 1.0;
    double chance = 0;
    for (const auto& [across, share] : across_) {
      const double square_length = (score * score) + (leak * across);
      // A rival word overlaps the right one, so some of its weight raises the right one's score
      // too.
      const double gain = 1 - (rival_cosine_ * std::max(0.0, score) / std::sqrt(square_length));
      double beaten = 0;
      for (const Pile& pile : piles) {
        const double length = std::sqrt(square_length + (value_dim_ * gain * gain * pile.variance));
        beaten += pile.share * cosine_tail((score - (gain * pile.mean)) / length);
      }
      chance += share * std::exp(rivals * std::log1p(-std::min(beaten, 1.0)));
    }
    return chance;
  };

  // The nearest wrong key holds either the right word or a rival, which then starts ahead. The
  // right word must beat that rival with the noise of the other memories.
  const double luck = crowd + (squares * guess);
  const double lead = read.signal - near;
  const auto chance_of_winning = [&](double z) {
    const double score = read.signal + (spread * z);
    if (near <= 0) return chance_of_beating(vocabulary_ - 1, score);
    double duel = lead > 0 ? 1 : 0;
    if (luck > 0) {
      const double rest = luck * (2 - (luck / (spread * spread)));
      duel = std::erfc(-(lead + (luck * z / spread)) / std::sqrt(2 * rest)) / 2;
    }
    return (guess * chance_of_beating(vocabulary_ - 1, score + near)) +
           ((1 - guess) * duel * chance_of_beating(vocabulary_ - 2, score));
  };

  double lost = 0;
  double total = 0;
  double chance = 1;
  for (int i = kScoreSteps; i >= -kScoreSteps; --i) {
    const double z = i * kScoreStep;
    // Lower scores only do worse.
    chance = chance > 1e-12 ? chance_of_winning(z) : 0;
    total += std::exp(-z * z / 2);
    lost += std::exp(-z * z / 2) * (1 - chance);
  }
  return std::clamp(1 - (lost / total), guess, 1.0);
}

}  // namespace mm
