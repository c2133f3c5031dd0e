#include "model/world/estimate.hpp"

#include <algorithm>
#include <cmath>

#include "checks.hpp"

namespace mm::model {
namespace {

/// 95% of a normal variable lies within so many standard deviations.
constexpr double kDeviations = 1.959964;

struct Mean {
  explicit Mean(const std::vector<double>& scores) {
    const auto count = static_cast<double>(scores.size());
    check_range("A sample's size", count, 2, 1e9);
    for (const double score : scores) value += score / count;
    for (const double score : scores)
      variance += std::pow(score - value, 2) / (count * (count - 1));
  }

  double value = 0;
  double variance = 0;
};

}  // namespace

Estimate share_of(int right, int asked, int of) {
  const double share = 1.0 * right / asked;
  if (asked == of) return {share, share, share};
  const double pull = kDeviations * kDeviations / asked;
  const double middle = (share + (pull / 2)) / (1 + pull);
  const double reach = std::sqrt((pull * share * (1 - share)) + (pull * pull / 4)) / (1 + pull);
  return {share, std::max(0.0, middle - reach), std::min(1.0, middle + reach)};
}

Estimate excess_of(const std::vector<Stratum>& strata) {
  double total = 0;
  double variance = 0;
  for (const auto& [size, sample, control] : strata) {
    const Mean own(sample);
    const Mean other(control);
    // A band that was asked in full has no sampling error of its own.
    const double unasked = std::max(0.0, 1 - (static_cast<double>(sample.size()) / size));
    total += size * (own.value - other.value);
    variance += 1.0 * size * size * ((unasked * own.variance) + other.variance);
  }
  const double reach = kDeviations * std::sqrt(variance);
  return {total, total - reach, total + reach};
}

double bits_of_choice(double accuracy, int choices) {
  if (choices < 2 || accuracy * choices <= 1) return 0;
  const double wrong = 1 - accuracy;
  const double lost = wrong > 0 ? wrong * std::log2((choices - 1) / wrong) : 0;
  return std::log2(choices * std::pow(accuracy, accuracy)) - lost;
}

}  // namespace mm::model
