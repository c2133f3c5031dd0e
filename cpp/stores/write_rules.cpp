#include "stores/write_rules.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "checks.hpp"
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

}  // namespace

Writing WriteRule::with_decay(double decay) const {
  check_range("decay", decay, 0.0, 1.0);
  return {.correction = correction, .decay = decays ? decay : 1};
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
      matrix.row(row) += (values(t, row) - held) * filed.transpose();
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
  const bool wipes = rule.correction == Correction::kAlongKey;
  const Vector faded = powers_of(rule.decay, writes);
  const Vector unwiped = powers_of(wipes ? 1 - 1 / d : 1, writes);

  AgeProfile expected{.signal = faded.cwiseProduct(unwiped), .interference = Vector(writes)};
  double square_signal = 1;  // Its mean at this age, leaving the decay aside.
  for (int age = 0; age < writes; ++age) {
    // Older memories were wiped along this key when it was written, and have only drifted back.
    const double drift = wipes ? std::max(0.0, unwiped(age) - square_signal) : 1;
    double sum = 0;
    for (int other = 0; other < writes; ++other) {
      if (other == age) continue;
      const double reach = other < age ? unwiped(other) : unwiped(other - age - 1) * drift;
      sum += faded(other) * faded(other) * reach;
    }
    expected.interference(age) = std::sqrt(sum / d);
    square_signal =
        (1 - 2 / d) * square_signal + (unwiped(age) + 2 * square_signal) / (d * (d + 2));
  }
  return expected;
}

}  // namespace mm
