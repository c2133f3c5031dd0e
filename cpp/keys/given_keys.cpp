#include "keys/given_keys.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "sampling/random.hpp"
#include "simd.hpp"

namespace mm {
namespace {

constexpr uint32_t kShuffleStream = 850;

// A row this close to the mean, relative to the mean's length, differs from it only by rounding.
constexpr double kSameAsMean = 2e-7;

constexpr double kDominance = 9;
constexpr double kOutsized = 20;

Matrix less_mean(const FloatMatrix& rows, const std::optional<Vector>& mean) {
  Matrix centred = rows.cast<double>();
  if (mean) centred.rowwise() -= mean->transpose();
  return centred;
}

}  // namespace

std::vector<int> fingerprints(const FloatMatrix& rows, int first, const char* name) {
  std::vector<int> hashes(rows.rows());
  for (int row = 0; row < rows.rows(); ++row) {
    uint64_t hash = 0;
    bool zero = true;
    for (int column = 0; column < rows.cols(); ++column) {
      // Adding 0 turns −0 into 0, so that equal rows have equal bits.
      const float number = rows(row, column) + 0.0F;
      if (!std::isfinite(number)) {
        throw std::invalid_argument(std::string(name) + " must be finite, but row " +
                                    format_number(first + row + 1) + " has " +
                                    format_number(number) + " in column " +
                                    format_number(column + 1) + " (counting from 1)");
      }
      zero = zero && number == 0;
      hash = (hash ^ reinterpret<uint32_t>(number)) * 0x9E3779B97F4A7C15U;
      hash ^= hash >> 29;
    }
    hashes[row] = zero ? 0 : std::max(1, static_cast<int>(hash >> 33));
  }
  return hashes;
}

RowSurvey survey_rows(const FloatMatrix& rows, int first) {
  RowSurvey survey{fingerprints(rows, first), Vector::Zero(rows.cols())};
  for (int row = 0; row < rows.rows(); ++row) {
    if (survey.hashes[row] == 0) continue;
    const auto key = rows.row(row).cast<double>();
    survey.energy += key.cwiseAbs2().transpose() * (1 / key.squaredNorm());
  }
  return survey;
}

std::optional<DominantCoordinate> dominant_coordinate(const Vector& energy) {
  if (energy.size() < 2) return std::nullopt;
  int coordinate = 0;
  const double most = energy.maxCoeff(&coordinate);
  const double rest = energy.sum() - most;
  const double mean_of_rest = rest / static_cast<double>(energy.size() - 1);
  const bool outsized =
      energy.size() > kDominance && (energy.array() * kOutsized > most).count() == 1;
  if (!outsized && (most <= rest || most < kDominance * mean_of_rest)) return std::nullopt;
  return DominantCoordinate{coordinate, most / (most + rest)};
}

std::vector<int> shuffled_order(int count, uint32_t seed) {
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  Random random(seed, kShuffleStream);
  for (int last = count - 1; last > 0; --last) {
    std::swap(order[last], order[random.below(last + 1)]);
  }
  return order;
}

Vector part_of_mean(const FloatMatrix& rows, int count) {
  Vector sum = Vector::Zero(rows.cols());
  for (int row = 0; row < rows.rows(); ++row) {
    sum += rows.row(row).transpose().cast<double>();
  }
  return sum / count;
}

Matrix scatter(const FloatMatrix& rows, const std::optional<Vector>& mean) {
  return gram(less_mean(rows, mean));
}

Matrix whitening_map(const Matrix& key_scatter) {
  const SymmetricEigen eigen = symmetric_eigen(key_scatter);
  const auto used = (eigen.values.array() > kFaintestEnergy * eigen.values[0]).count();
  // Keys with no energy at all map to zero, and are then left out.
  Matrix map = Matrix::Zero(key_scatter.rows(), std::max<Eigen::Index>(used, 1));
  for (int column = 0; column < used; ++column) {
    map.col(column) = eigen.vectors.col(column) / std::sqrt(eigen.values[column]);
  }
  return map;
}

UnitKeys unit_keys(const FloatMatrix& rows, const std::optional<Vector>& mean,
                   const std::optional<Matrix>& whitening) {
  const Matrix centred = less_mean(rows, mean);
  const Matrix whitened = whitening ? multiply(centred, *whitening) : Matrix();
  const Matrix& mapped = whitening ? whitened : centred;
  const double shortest = mean ? kSameAsMean * mean->norm() : 0;

  UnitKeys unit;
  std::vector<double> lengths;
  for (int row = 0; row < rows.rows(); ++row) {
    const double length = mapped.row(row).norm();
    if (length > 0 && (whitening ? centred.row(row).norm() : length) > shortest) {
      unit.kept.push_back(row);
      lengths.push_back(length);
    }
  }
  unit.keys.setZero(static_cast<int>(unit.kept.size()), rows.cols());
  for (int key = 0; key < unit.keys.rows(); ++key) {
    const auto row = mapped.row(unit.kept[key]);
    unit.keys.row(key).head(row.size()) = (row / lengths[key]).cast<float>();
  }
  return unit;
}

Matrix smaller_gram(const Matrix& keys) {
  return keys.rows() <= keys.cols() ? gram(keys.transpose()) : gram(keys);
}

Vector energy_spectrum(const Matrix& key_gram, int dim) {
  Vector shares = Vector::Zero(dim);
  shares.head(key_gram.rows()) = symmetric_eigenvalues(key_gram) / key_gram.trace();
  const double faintest = kFaintestEnergy * shares[0];
  for (double& share : shares) {
    share = share > faintest ? share : 0;
  }
  return shares;
}

Vector spectrum_of_keys(const Matrix& keys) {
  return energy_spectrum(smaller_gram(keys), static_cast<int>(keys.cols()));
}

}  // namespace mm
