#include "model/edit/least_squares.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "checks.hpp"
#include "model/inquiry.hpp"

namespace mm::model {
namespace {

/// Three halves of a Gram matrix then take 800 MB.
constexpr int kWidestKeys = 8192;

Keys unstacked(const Matrix& rows) {
  Keys keys;
  for (int i = 0; i < rows.rows(); ++i) keys.emplace_back(&rows(i, 0), &rows(i, 0) + rows.cols());
  return keys;
}

int checked_count(const char* name, int count) {
  check_whole(name, count, 1, kWidestKeys);
  return count;
}

[[noreturn]] void refuse_silence() {
  throw std::invalid_argument("No unit of this layer fires at the subject, so it has no key");
}

}  // namespace

LeastSquares::LeastSquares(int dim, int values)
    : dim_(checked_count("The number of units in an edited layer", dim)),
      new_(dim),
      old_(dim),
      sums_(Matrix::Zero(checked_count("values", values), dim)),
      scaled_sums_(sums_) {}

FloatMatrix LeastSquares::stacked(const Keys& keys) const {
  FloatMatrix rows(keys.size(), dim_);
  for (int i = 0; const std::vector<float>& key : keys) {
    check_count("A key's length", key.size(), dim_);
    std::copy(key.begin(), key.end(), &rows(i++, 0));
  }
  return rows;
}

void LeastSquares::add_new(const Keys& keys, const std::vector<int>& values) {
  check_count("The number of values", values.size(), keys.size());
  for (const int value : values) check_whole("A value", value, 0, sums_.rows() - 1.0);
  solving_.reset();
  new_.add_keys(stacked(keys));
  for (size_t i = 0; i < keys.size(); ++i) {
    const double square = dot_in_doubles(keys[i], keys[i]);
    if (!std::isfinite(square)) overflowed();
    if (square == 0) refuse_silence();
    double* sum = &sums_(values[i], 0);
    double* scaled = &scaled_sums_(values[i], 0);
    for (const float number : keys[i]) {
      *sum++ += number;
      *scaled++ += number / square;
    }
    energy_ += square;
    ++count_;
  }
}

void LeastSquares::add_old(const Keys& keys) {
  solving_.reset();
  old_.add_keys(stacked(keys));
}

Keys LeastSquares::outer_product() const { return unstacked(scaled_sums_); }

std::optional<Keys> LeastSquares::least_squares(const Penalties& fit) {
  if (!solving_) {
    check_range("keep", fit.keep, 0, 1e6);
    check_above("ridge", fit.ridge, 0, 1e6);
    check_whole("The number of new keys", count_, 1, 1e9);
    solving_ = new_;
    solving_->add(old_, fit.keep);
    solving_->add_to_diagonal(fit.ridge * energy_ / count_);
  }
  if (!solving_->factorise_strip()) return std::nullopt;
  Keys duals = unstacked(solving_->solve(sums_));
  solving_.reset();
  return duals;
}

}  // namespace mm::model
