#include "experiments/planar.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>

#include "checks.hpp"
#include "matrix.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

// Far outside any figure, and small enough that no product overflows.
constexpr double kPlaneExtent = 1000;

void check_points(const char* name, const Matrix& points, Eigen::Index count) {
  if (points.rows() != count) {
    refuse(name, std::to_string(2 * count) + " coordinates long",
           static_cast<double>(points.size()));
  }
  for (Eigen::Index i = 0; i < points.size(); ++i) {
    check_range(name, points.data()[i], -kPlaneExtent, kPlaneExtent);
  }
}

void check_planar_pairs(const char* key_name, const Matrix& keys, const char* value_name,
                        const Matrix& values) {
  check_range("pairs", static_cast<int>(keys.rows()), 2, 3);
  check_points(key_name, keys, keys.rows());
  check_points(value_name, values, keys.rows());
}

std::optional<double> degrees_between_first_two(const Matrix& keys) {
  if (keys.row(0).isZero(0) || keys.row(1).isZero(0)) return std::nullopt;
  // Unlike an arc cosine, this stays accurate for keys that nearly coincide.
  const double cross = keys(0, 0) * keys(1, 1) - keys(0, 1) * keys(1, 0);
  return std::atan2(std::abs(cross), keys.row(0).dot(keys.row(1))) * 180 / M_PI;
}

Matrix ellipse_axes(const Matrix& matrix) {
  const auto [squares, directions] = symmetric_eigen(row_dot_products(matrix, matrix));
  Matrix axes = directions.transpose();
  for (int i = 0; i < 2; ++i) axes.row(i) *= std::sqrt(std::max(0.0, squares(i)));
  return axes;
}

}  // namespace

OnePair read_one_pair(const Pair& key, const Pair& value, const Pair& query) {
  check_points("key", key, 1);
  check_points("value", value, 1);
  check_points("query", query, 1);
  const Matrix matrix = sum_of_outer_products(value, key);
  const Matrix direction = with_unit_rows(key);
  return {.matrix = matrix,
          .read = row_dot_products(query, matrix),
          .projection = direction * direction.row(0).dot(query),
          .overlap = key.dot(query),
          .key_length = key.norm(),
          .rank = matrix.isZero(0) ? 0 : 1};
}

PlanarRead read_planar(const Store& store, const Pairs& keys, const Pairs& values,
                       const Pair& query) {
  check_planar_pairs("keys", keys, "values", values);
  check_points("query", query, 1);
  const Matrix unit = with_unit_rows(keys);
  const Matrix filed = filing_vectors(as_linear(store), unit);
  const Matrix weights = row_dot_products(query, filed);
  const Matrix matrix = sum_of_outer_products(values, filed);
  const Matrix axes = ellipse_axes(matrix);
  std::vector<StoredPair> pairs;
  for (int i = 0; i < keys.rows(); ++i) {
    pairs.push_back({.key = unit.row(i),
                     .value = values.row(i),
                     .filed = filed.row(i),
                     .filed_length = filed.row(i).norm(),
                     .weight = weights(0, i),
                     .leg = unit.row(i) * weights(0, i),
                     .part = values.row(i) * weights(0, i)});
  }
  return {.pairs = pairs,
          .gram = row_dot_products(unit, unit),
          .matrix = matrix,
          .read = row_dot_products(query, matrix),
          .long_axis = axes.row(0),
          .short_axis = axes.row(1),
          .stretch = axes.row(0).norm(),
          .angle = degrees_between_first_two(unit)};
}

PlanarRecall recall_planar(const Pairs& keys, const Pairs& values, int target) {
  check_planar_pairs("keys", keys, "values", values);
  check_range("target", target, 0, static_cast<int>(keys.rows()) - 1);
  const PlanarRead read =
      read_planar(find_store("outer-product"), keys, values, with_unit_rows(keys.row(target)));
  return {read, (read.read - read.pairs[target].part).norm()};
}

GradientDescent descend_planar(const Pairs& inputs, const Pairs& goals, double learning_rate,
                               int steps) {
  check_planar_pairs("inputs", inputs, "goals", goals);
  check_range("learningRate", learning_rate, 0.0, 2.0);
  check_range("steps", steps, 0, 1000);

  GradientDescent run;
  run.inputs = with_unit_rows(inputs);
  // Any small matrix would do, as long as it is visibly not zero.
  run.start.resize(2, 2);
  run.start << -0.3, 0.2, -0.1, -0.4;
  run.start_outputs = row_dot_products(run.inputs, run.start);
  run.trained = run.start;
  run.summed = run.start;

  Matrix outputs = run.start_outputs;
  for (int step = 0; step < steps; ++step) {
    const int example = step % static_cast<int>(inputs.rows());
    const Matrix input = run.inputs.row(example);
    const Matrix goal = goals.row(example);
    const Matrix value = learning_rate * (goal - outputs.row(example));
    const Matrix pair = sum_of_outer_products(value, input);
    run.summed += pair;

    // The gradient of ½‖Wx − goal‖² is W xxᵀ − goal xᵀ. Training does not use the pair, so that
    // the figure compares two separate calculations.
    const Matrix gradient = multiply(run.trained, gram(input)) - sum_of_outer_products(goal, input);
    run.trained -= learning_rate * gradient;
    outputs = row_dot_products(run.inputs, run.trained);
    run.writes.push_back({.example = example, .value = value, .pair = pair, .outputs = outputs});
  }
  run.loss = (outputs - goals).squaredNorm() / 2;
  return run;
}

}  // namespace mm
