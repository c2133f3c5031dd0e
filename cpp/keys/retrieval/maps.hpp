// Linear maps that are fitted to the keys. Each is a matrix to multiply rows by.
#pragma once

#include "matrix.hpp"

namespace mm {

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
