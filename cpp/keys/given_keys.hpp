// Getting someone else's keys ready to be measured. Functions that take `rows` work on any slice
// of the keys, so that the caller can share the slices out.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "matrix.hpp"
#include "serial.hpp"

namespace mm {

/// A direction whose energy is below this share of the strongest one's is rounding error. It is
/// 10⁻⁵ in singular values.
constexpr double kFaintestEnergy = 1e-10;

/// Vectors of any length, each with its row among the keys as given.
struct NumberedRows {
  FloatMatrix vectors;
  std::vector<int> rows;

  MM_SERIALISED(vectors, rows)
};

/// A hash of each row, which is 0 for a row of zeros and for no other.
/// Throws at a NaN or an infinity, naming its row; `first` rows came before this slice.
std::vector<int> fingerprints(const FloatMatrix& rows, int first, const char* name = "data");

struct RowSurvey {
  std::vector<int> hashes;
  Vector energy;  ///< In each coordinate, summed over the rows scaled to unit length.

  MM_SERIALISED(hashes, energy)
};

/// The first look at a slice: its `fingerprints`, and where its energy lies.
RowSurvey survey_rows(const FloatMatrix& rows, int first);

struct DominantCoordinate {
  int coordinate;
  double share;
};

/// The coordinate that holds most of the energy, if one does. In a few dimensions one often holds
/// half by chance, so it must also hold nine times the mean of the others. In many, it is enough
/// to hold twenty times what any other does.
std::optional<DominantCoordinate> dominant_coordinate(const Vector& energy);

/// 0 to `count` − 1 in a seeded order, so that every prefix is a random subset.
std::vector<int> shuffled_order(int count, uint32_t seed);

/// This slice's part of the mean of `count` rows.
Vector part_of_mean(const FloatMatrix& rows, int count);

/// KᵀK, after any `mean` is subtracted from each row.
Matrix scatter(const FloatMatrix& rows, const std::optional<Vector>& mean);

/// The map that gives keys with this scatter the same energy in every direction, as a matrix to
/// multiply rows by. It has one column for each direction that the keys use.
Matrix whitening_map(const Matrix& key_scatter);

struct UnitKeys {
  FloatMatrix keys;
  std::vector<int> kept;  ///< The row that each key came from.

  MM_SERIALISED(keys, kept)
};

/// Subtracts any `mean`, applies any `whitening`, and scales to unit length. Rows that
/// end up with no direction are left out. Keys keep their dim: dropped directions become zeros.
UnitKeys unit_keys(const FloatMatrix& rows, const std::optional<Vector>& mean,
                   const std::optional<Matrix>& whitening);

/// KᵀK or KKᵀ, whichever is smaller. The two have the same eigenvalues, apart from zeros.
Matrix smaller_gram(const Matrix& keys);

/// Each principal direction's share of the energy, largest first, padded with zeros to `dim`.
Vector energy_spectrum(const Matrix& key_gram, int dim);

/// The same from the keys themselves.
Vector spectrum_of_keys(const Matrix& keys);

}  // namespace mm
