#include "stores/write_rules.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "checks.hpp"
#include "limits.hpp"
#include "matrix.hpp"

namespace mm {
namespace {

/// Takes `key` into `inverse` = (λI + KᵀK)⁻¹ by the Sherman–Morrison formula, and returns its dual.
Vector admit_key(Matrix& inverse, const Vector& key) {
  Vector before(key.size());
  for (Eigen::Index i = 0; i < key.size(); ++i) before(i) = inverse.row(i).dot(key);
  Vector dual = before / (1 + key.dot(before));
  for (Eigen::Index i = 0; i < key.size(); ++i) inverse.row(i) -= before(i) * dual.transpose();
  return dual;
}

Vector powers_of(double base, int count) {
  Vector powers(count);
  for (int i = 0; i < count; ++i) powers(i) = std::pow(base, i);
  return powers;
}

/// 0.7, 0.5, 0.3, 0.2, 0.15, 0.1, 0.07 and so on, down to `least`.
std::vector<double> round_shares(double least) {
  std::vector<double> shares;
  double scale = 100;
  while (70 / scale >= least) {
    for (const double digits : {70, 50, 30, 20, 15, 10}) {
      if (digits / scale >= least) shares.push_back(digits / scale);
    }
    scale *= 10;
  }
  return shares;
}

}  // namespace

Writing WriteRule::with(const RuleSetting& setting) const {
  kDecayLimit.within(setting.decay);
  kWriteStrengthLimit.within(setting.write_strength);
  return {.correction = correction,
          .decay = decays ? setting.decay : 1,
          .strength = correction == Correction::kAlongKey ? setting.write_strength : 1};
}

RuleSetting best_setting(const WriteRule& rule, int dim, double writes,
                         const std::function<double(const Writing&)>& score) {
  // A rule that forgets under 2% in the whole stream is plain addition.
  const double least = 0.02 / writes;
  std::vector<double> decays = {1};
  std::vector<double> strengths = {1};
  for (const double share : round_shares(least)) {
    if (rule.decays) decays.push_back(1 - share);
    if (rule.correction == Correction::kAlongKey && share >= least * dim)
      strengths.push_back(share);
  }
  RuleSetting best;
  double highest = -HUGE_VAL;
  for (const double decay : decays) {
    for (const double strength : strengths) {
      const double scored = score(rule.with({decay, strength}));
      if (scored <= highest) continue;
      best = {decay, strength};
      highest = scored;
    }
  }
  return best;
}

const std::vector<WriteRule>& all_write_rules() {
  static const std::vector<WriteRule> rules = {
      {"add", "Add", Correction::kNone, false},
      {"decay", "Decay", Correction::kNone, true},
      {"delta", "Delta", Correction::kAlongKey, false},
      {"gated-delta", "Gated delta", Correction::kAlongKey, true},
      {"recursive-least-squares", "Recursive least squares", Correction::kAlongDual, false},
  };
  return rules;
}

const WriteRule& find_write_rule(const std::string& name) {
  return find_named(all_write_rules(), name, "rule", "rules");
}

Matrix write_in_order(const Writing& rule, const Matrix& keys, const Matrix& values) {
  Matrix matrix = Matrix::Zero(values.cols(), keys.cols());
  Matrix inverse = Matrix::Identity(keys.cols(), keys.cols()) / rule.ridge;
  for (Eigen::Index t = 0; t < keys.rows(); ++t) {
    const Vector key = keys.row(t).transpose();
    const Vector filed = rule.correction == Correction::kAlongDual ? admit_key(inverse, key) : key;
    if (rule.decay != 1) matrix *= rule.decay;
    for (Eigen::Index row = 0; row < matrix.rows(); ++row) {
      const double held = rule.correction == Correction::kNone ? 0 : matrix.row(row).dot(key);
      matrix.row(row) += rule.strength * (values(t, row) - held) * filed.transpose();
    }
  }
  return matrix;
}

AgeProfile expected_by_age(const Writing& rule, int dim, int writes) {
  const double d = dim;
  if (rule.correction == Correction::kAlongDual) {
    const double signal = std::min(1.0, d / writes);
    return {.signal = Vector::Constant(writes, signal),
            .interference = Vector::Constant(writes, std::sqrt(signal * (1 - signal)))};
  }

  // Each later write shrinks a memory by the decay and, if it corrects, wipes one direction in d.
  const double wiped = rule.wiped();
  const Vector faded = powers_of(rule.decay, writes);
  const Vector unwiped = powers_of(1 - rule.wiped_square() / d, writes);

  AgeProfile expected{
      .signal = rule.strength * faded.cwiseProduct(powers_of(1 - wiped / d, writes)),
      .interference = Vector(writes)};
  double square_signal = 1;  // Its mean at this age, leaving decay and strength aside.
  for (int age = 0; age < writes; ++age) {
    // Older memories were wiped along this key when it was written, and have only drifted back.
    const double drift = std::max(0.0, unwiped(age) - (rule.wiped_square() * square_signal));
    double sum = 0;
    for (int other = 0; other < writes; ++other) {
      if (other == age) continue;
      const double reach = other < age ? unwiped(other) : unwiped(other - age - 1) * drift;
      sum += faded(other) * faded(other) * reach;
    }
    expected.interference(age) = rule.strength * std::sqrt(sum / d);
    square_signal = (1 - 2 * wiped / d) * square_signal +
                    wiped * wiped * (unwiped(age) + 2 * square_signal) / (d * (d + 2));
  }
  return expected;
}

}  // namespace mm
