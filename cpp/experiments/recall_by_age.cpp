#include "experiments/recall_by_age.hpp"

#include <cmath>
#include <optional>

#include "checks.hpp"
#include "limits.hpp"
#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "stores/linear_store.hpp"
#include "stores/write_rules.hpp"

namespace mm {
namespace {

/// A memory's ratio varies by about 1/√dim of itself, so one near 1 is recalled half the time.
double expected_recalled(const Writing& rule, int dim, int writes) {
  const AgeProfile expected = expected_by_age(rule, dim, writes);
  double recalled = 0;
  for (int age = 0; age < writes; ++age) {
    const double margin = std::log(expected.signal(age) / expected.interference(age));
    if (expected.signal(age) > 0) recalled += std::erfc(-margin * std::sqrt(dim / 2.0)) / 2;
  }
  return recalled;
}

}  // namespace

RecallByAge recall_by_age(const PairStream& stream) {
  kFigureDimLimit.within(stream.dim);
  check_range("writes", stream.writes, 1, 1024);
  const auto score = [&](const Writing& tried) {
    return expected_recalled(tried, stream.dim, stream.writes);
  };
  const Writing rule =
      stream.rule->with(stream.best ? best_setting(*stream.rule, stream.dim, stream.writes, score)
                                    : RuleSetting{stream.decay, stream.write_strength});
  const int newest = stream.writes - 1;
  Matrix keys = random_keys({.seed = stream.seed, .dim = stream.dim}, 0, stream.writes);
  if (stream.reused_age) {
    check_range("reusedAge", *stream.reused_age, 1, newest);
    keys.row(newest) = keys.row(newest - *stream.reused_age);
  }

  // Giving each value a coordinate of its own makes a read the list of its weights.
  const Matrix values = Matrix::Identity(stream.writes, stream.writes);
  Matrix weights = row_dot_products(keys, write_in_order(rule, keys, values));

  RecallByAge result{.setting = {rule.decay, rule.strength},
                     .measured = {Vector(stream.writes), Vector(stream.writes)},
                     .expected = expected_by_age(rule, stream.dim, stream.writes),
                     .recalled = 0,
                     .rewritten = std::nullopt};
  if (stream.reused_age) {
    result.rewritten = RewrittenKey{.old_weight = weights(newest, newest - *stream.reused_age),
                                    .new_weight = weights(newest, newest)};
  }
  for (int age = 0; age < stream.writes; ++age) {
    const int target = newest - age;
    const double signal = weights(target, target);
    weights(target, target) = 0;
    const double interference = weights.row(target).norm();
    result.measured.signal(age) = signal;
    result.measured.interference(age) = interference;
    if (signal > interference) ++result.recalled;
  }
  return result;
}

}  // namespace mm
