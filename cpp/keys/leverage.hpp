// Least squares on given keys. Its weights are a projection, so a key's signal h = kᵀC⁺k (its
// leverage) also fixes its squared interference, h − h², and no pair of keys need be compared.
#pragma once

#include <optional>

#include "matrix.hpp"
#include "serial.hpp"

namespace mm {

/// The ratio when `keys` are dealt, in order, into stores of `memories` keys each, and every key
/// is a query. Keys left over are ignored. Independent keys give exactly 0.
double least_squares_ratio_of_subsets(const Matrix& keys, int memories);

/// Sums of squares over the queries so far, and the ratio that they make.
struct Leverages {
  double signal = 0;
  double interference = 0;
  double ratio = 0;

  MM_SERIALISED(signal, interference, ratio)
};

/// Reads a store whose keys have KᵀK = `key_gram` with some of those keys, and adds to `before`.
Leverages least_squares_of_sample(const Matrix& key_gram, const Matrix& queries,
                                  const std::optional<Leverages>& before = std::nullopt);

// Linear maps that are fitted to the keys. Each is a matrix to multiply rows by.

/// Turns the principal directions into the coordinates, strongest first.
Matrix principal_map(const Matrix& key_scatter);

/// The queries' root mean square length over the keys'. Centring assumes that this is near 1.
double relative_length(const Matrix& queries, const Matrix& keys);

/// A map W with WWᵀ = C⁺, for C = KᵀK. Least squares' weight is the dot product of a mapped query
/// and a mapped key.
Matrix least_squares_map_of_gram(const Matrix& key_gram);

/// The same from the keys, which is quicker while they are fewer than their dim.
Matrix least_squares_map(const Matrix& keys);

}  // namespace mm
