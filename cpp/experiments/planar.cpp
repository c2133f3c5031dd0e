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
  if (points.cols() != 2 || points.rows() != count) {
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

Matrix rows_times_weights(Matrix rows, const Matrix& weights) {
  for (Eigen::Index i = 0; i < rows.rows(); ++i) rows.row(i) *= weights(0, i);
  return rows;
}

}  // namespace

OnePair read_one_pair(const Matrix& key, const Matrix& value, const Matrix& query) {
  check_points("key", key, 1);
  check_points("value", value, 1);
  check_points("query", query, 1);
  const Matrix matrix = sum_of_outer_products(value, key);
  const Matrix direction = with_unit_rows(key);
  return {.matrix = matrix,
          .read = row_dot_products(query, matrix),
          .projection = direction * direction.row(0).dot(query.row(0)),
          .overlap = key.row(0).dot(query.row(0)),
          .key_length = key.norm(),
          .rank = matrix.isZero(0) ? 0 : 1};
}

PlanarRead read_planar(LinearStore store, const Matrix& keys, const Matrix& values,
                       const Matrix& query) {
  check_planar_pairs("keys", keys, "values", values);
  check_points("query", query, 1);
  PlanarRead result;
  result.keys = with_unit_rows(keys);
  result.filed = filing_vectors(store, result.keys);
  result.filed_lengths = result.filed.rowwise().norm();
  result.gram = row_dot_products(result.keys, result.keys);
  result.matrix = sum_of_outer_products(values, result.filed);
  result.weights = row_dot_products(query, result.filed);
  result.legs = rows_times_weights(result.keys, result.weights);
  result.parts = rows_times_weights(values, result.weights);
  result.read = row_dot_products(query, result.matrix);
  result.axes = ellipse_axes(result.matrix);
  result.stretch = result.axes.row(0).norm();
  result.angle = degrees_between_first_two(result.keys);
  return result;
}

PlanarRecall recall_planar(const Matrix& keys, const Matrix& values, int target) {
  check_planar_pairs("keys", keys, "values", values);
  check_range("target", target, 0, static_cast<int>(keys.rows()) - 1);
  const Matrix query = with_unit_rows(keys.row(target));
  const PlanarRead read = read_planar(LinearStore::kOuterProduct, keys, values, query);
  return {.read = read, .leak = (read.read.row(0) - read.parts.row(target)).norm()};
}

GradientDescent descend_planar(const Matrix& inputs, const Matrix& goals, double learning_rate,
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
