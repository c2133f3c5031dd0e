#include "experiments/read_error.hpp"

#include <cstdint>

#include "checks.hpp"
#include "limits.hpp"
#include "matrix.hpp"
#include "sampling/keys.hpp"
#include "sampling/random.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

constexpr std::uint32_t kReadErrorValueStream = 0x76616c75;  // "valu"

Matrix read_error_values(const ReadErrorSettings& settings, std::uint32_t trial) {
  Random random(settings.seed, kReadErrorValueStream, trial);
  Matrix values(settings.memories, settings.value_dim);
  for (Eigen::Index i = 0; i < values.size(); ++i) values.data()[i] = random.normal();
  return with_unit_rows(values);
}

}  // namespace

double read_error_with_values(LinearStore store, const ReadErrorSettings& settings) {
  kFigureDimLimit.within(settings.dim);
  check_range("valueDim", settings.value_dim, 1, 1024);
  check_range("memories", settings.memories, 1, 4096);
  check_range("trials", settings.trials, 1, 4096);
  double sum = 0;
  for (std::uint32_t trial = 0; trial < static_cast<std::uint32_t>(settings.trials); ++trial) {
    const Matrix keys = random_keys({.seed = settings.seed, .trial = trial, .dim = settings.dim}, 0,
                                    settings.memories);
    const Matrix values = read_error_values(settings, trial);
    const Matrix matrix = sum_of_outer_products(values, filing_vectors(store, keys));
    sum += (row_dot_products(keys, matrix) - values).squaredNorm();
  }
  return sum / settings.trials / settings.memories;
}

ReadErrors read_errors(const ReadErrorSettings& settings) {
  return {settings.memories, read_error_with_values(LinearStore::kOuterProduct, settings),
          read_error_with_values(LinearStore::kLeastSquares, settings)};
}

}  // namespace mm
