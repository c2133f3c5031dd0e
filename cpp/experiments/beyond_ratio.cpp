#include "experiments/beyond_ratio.hpp"

#include <limits>

#include "checks.hpp"
#include "limits.hpp"
#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "sampling/random.hpp"

namespace mm {
namespace {

constexpr uint32_t kNearestValueStream = 0x6e656172;  // "near"

Matrix values_to_recognise(const NearestValueTrials& setting, uint32_t trial) {
  Random random(setting.seed, kNearestValueStream, trial);
  Matrix values(setting.memories, setting.value_dim);
  for (int i = 0; i < setting.memories; ++i) {
    for (int c = 0; c < setting.value_dim; ++c) {
      values(i, c) = random.normal();
    }
    values.row(i).normalize();
  }
  return values;
}

double share_recognised(const NearestValueTrials& setting, uint32_t trial) {
  const Matrix keys = random_keys({setting.seed, trial, setting.dim}, 0, setting.memories);
  const Matrix values = values_to_recognise(setting, trial);
  const Matrix answers = multiply(keys, multiply(keys.transpose(), values));
  // The values have equal lengths, so the nearest is the one with the largest dot product.
  const Matrix scores = multiply(answers, values.transpose());
  int right = 0;
  for (int j = 0; j < setting.memories; ++j) {
    right += scores(j, j) == scores.row(j).maxCoeff() ? 1 : 0;
  }
  return static_cast<double>(right) / setting.memories;
}

}  // namespace

StoreSize store_size(const Store& store, int dim, int value_dim, double memories) {
  kDimLimit.within(dim);
  kValueDimLimit.within(value_dim);
  check_range("memories", memories, 1, std::numeric_limits<double>::max());
  const double numbers = store.numbers_kept(dim, value_dim, memories);
  return {numbers, numbers / memories};
}

double nearest_value_recall(const NearestValueTrials& setting) {
  kDimLimit.within(setting.dim);
  kValueDimLimit.within(setting.value_dim);
  check_range("memories", setting.memories, 1, 1024);
  check_range("trials", setting.trials, 1, 256);
  double total = 0;
  for (int trial = 0; trial < setting.trials; ++trial) total += share_recognised(setting, trial);
  return total / setting.trials;
}

}  // namespace mm
