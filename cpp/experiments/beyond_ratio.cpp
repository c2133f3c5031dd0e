#include "experiments/beyond_ratio.hpp"

#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "sampling/random.hpp"

namespace mm {
namespace {

constexpr uint32_t kNearestValueStream = 0x6e656172;  // "near"

Matrix values_to_recognise(const NearestValueTrial& setting) {
  Random random(setting.seed, kNearestValueStream, setting.trial);
  Matrix values(setting.memories, setting.value_dim);
  for (int i = 0; i < setting.memories; ++i) {
    for (int c = 0; c < setting.value_dim; ++c) {
      values(i, c) = random.normal();
    }
    values.row(i).normalize();
  }
  return values;
}

}  // namespace

double stored_numbers(const Store& store, int dim, int value_dim, double memories) {
  return store.linear ? static_cast<double>(dim) * value_dim : memories * (dim + value_dim);
}

double nearest_value_recall(const NearestValueTrial& setting) {
  const Matrix keys = random_keys({setting.seed, setting.trial, setting.dim}, 0, setting.memories);
  const Matrix values = values_to_recognise(setting);
  const Matrix answers = multiply(keys, multiply(keys.transpose(), values));
  // The values have equal lengths, so the nearest is the one with the largest dot product.
  const Matrix scores = multiply(answers, values.transpose());
  int right = 0;
  for (int j = 0; j < setting.memories; ++j) {
    right += scores(j, j) == scores.row(j).maxCoeff() ? 1 : 0;
  }
  return static_cast<double>(right) / setting.memories;
}

}  // namespace mm
