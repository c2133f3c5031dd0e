#include "model/gram_kernel.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include "checks.hpp"

namespace mm::model {
namespace {

constexpr int kStripColumns = 64;

using Dense = Eigen::MatrixXd;
using Part = Eigen::Ref<const Dense>;

/// Adds `sign` × abᵀ. All products go through this one, since each kind that Eigen compiles adds
/// much code.
void add_product(double sign, const Part& a, const Part& b, Eigen::Ref<Dense> sum) {
  sum.noalias() += sign * a * b.transpose();
}

double cosine_of(double product, double first_square, double second_square) {
  const double lengths = std::sqrt(first_square * second_square);
  return lengths > 0 ? product / lengths : 0;
}

/// What the write adds to the residual where the units' activations are `key`.
std::vector<float> read_by(const Write& write, const std::vector<float>& key) {
  const int rank =
      count_rows("key", static_cast<double>(write.key.size()), static_cast<int>(key.size()));
  std::vector<float> sum(count_rows("value", static_cast<double>(write.value.size()), rank));
  for (int row = 0; row < rank; ++row) {
    const auto weight = static_cast<float>(
        std::inner_product(key.begin(), key.end(), &write.key[row * key.size()], 0.0));
    for (size_t i = 0; i < sum.size(); ++i) sum[i] += weight * write.value[(row * sum.size()) + i];
  }
  return sum;
}

}  // namespace

Gram::Gram(int dim) : dim_(dim) {
  for (int left = dim; left > 0; left -= kStripColumns) {
    strips_.emplace_back(Dense::Zero(left, std::min(left, kStripColumns)));
  }
}

void Gram::add_keys(const FloatMatrix& keys) {
  const Dense columns = keys.transpose().cast<double>();
  for (Dense& strip : strips_) {
    const Part below = columns.bottomRows(strip.rows());
    add_product(1, below, below.topRows(strip.cols()), strip);
  }
}

void Gram::add(const Gram& other, double weight) {
  for (size_t i = 0; i < strips_.size(); ++i) strips_[i] += weight * other.strips_[i];
}

void Gram::add_to_diagonal(double amount) {
  for (Dense& strip : strips_) strip.diagonal().array() += amount;
}

bool Gram::factorise_strip() {
  Dense& strip = strips_[factorised_];
  const auto width = strip.cols();
  for (size_t i = 0; i < factorised_; ++i) {
    const Part below = strips_[i].bottomRows(strip.rows());
    add_product(-1, below, below.topRows(width), strip);
  }
  const Eigen::LLT<Dense> corner(strip.topRows(width));
  if (corner.info() != Eigen::Success) throw std::runtime_error("These keys cannot be solved for.");
  // The diagonal block stores its factor's inverse, so that solving needs only products.
  const Dense inverse = corner.matrixL().solve(Dense::Identity(width, width));
  Dense factor = Dense::Zero(strip.rows(), width);
  add_product(1, strip, inverse, factor);
  factor.topRows(width) = inverse;
  strip = factor;
  return ++factorised_ == strips_.size();
}

Matrix Gram::solve(const Matrix& rows) const {
  Dense left = rows;
  Dense half = Dense::Zero(rows.rows(), dim_);
  for (const Dense& strip : strips_) {
    const auto [first, width] = std::pair(dim_ - strip.rows(), strip.cols());
    const auto rest = strip.rows() - width;
    add_product(1, left.middleCols(first, width), strip.topRows(width),
                half.middleCols(first, width));
    add_product(-1, half.middleCols(first, width), strip.bottomRows(rest), left.rightCols(rest));
  }
  Dense found = Dense::Zero(rows.rows(), dim_);
  for (size_t i = strips_.size(); i-- > 0;) {
    const Dense turned = strips_[i].transpose();
    const auto [first, width] = std::pair(dim_ - turned.cols(), turned.rows());
    const auto rest = turned.cols() - width;
    add_product(-1, found.rightCols(rest), turned.rightCols(rest), half.middleCols(first, width));
    add_product(1, half.middleCols(first, width), turned.leftCols(width),
                found.middleCols(first, width));
  }
  return found;
}

double dot_in_doubles(const std::vector<float>& a, const std::vector<float>& b) {
  check_count("A vector's length", b.size(), a.size());
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += static_cast<double>(a[i]) * b[i];
  return sum;
}

Overlaps overlaps(const Write& write, const Keys& keys) {
  check_whole("The number of keys", static_cast<double>(keys.size()), 1, 4096);
  const std::vector<float>& first = keys[0];
  const std::vector<float> own = read_by(write, first);
  const double own_square = dot_in_doubles(own, own);
  Overlaps found;
  for (const std::vector<float>& key : keys) {
    found.cosines.push_back(cosine_of(dot_in_doubles(first, key), dot_in_doubles(first, first),
                                      dot_in_doubles(key, key)));
    found.weights.push_back(own_square > 0 ? dot_in_doubles(own, read_by(write, key)) / own_square
                                           : 0);
  }
  return found;
}

Crowding crowding(const Keys& keys) {
  const auto count = static_cast<double>(keys.size());
  check_whole("The number of keys", count, 2, 4096);
  std::vector<double> squares;
  double sum = 0;
  double sum_of_squares = 0;
  for (const std::vector<float>& key : keys) {
    const double square = dot_in_doubles(key, key);
    for (size_t i = 0; i < squares.size(); ++i) {
      const double cosine = cosine_of(dot_in_doubles(key, keys[i]), square, squares[i]);
      sum += cosine;
      sum_of_squares += cosine * cosine;
    }
    squares.push_back(square);
  }
  const double pairs = count * (count - 1) / 2;
  return {sum / pairs, pairs / sum_of_squares};
}

double read_error(const std::vector<Write>& writes, const Keys& keys,
                  const std::vector<int>& values) {
  check_count("The number of values", values.size(), keys.size());
  double missed = 0;
  double wanted = 0;
  for (size_t i = 0; i < keys.size(); ++i) {
    check_whole("A value", values[i], 0, static_cast<double>(writes.size()) - 1);
    const std::vector<float>& value = writes[values[i]].value;
    std::vector<double> miss(value.begin(), value.end());
    for (const Write& write : writes) {
      check_count("A value's length", write.value.size(), miss.size());
      const double weight = dot_in_doubles(write.key, keys[i]);
      for (size_t d = 0; d < miss.size(); ++d) miss[d] -= weight * write.value[d];
    }
    for (const double number : miss) missed += number * number;
    wanted += dot_in_doubles(value, value);
  }
  return missed / wanted;
}

}  // namespace mm::model
