// Linear maps that are fitted to the keys. Each is a matrix to multiply rows by.
#pragma once

#include "matrix.hpp"

namespace mm {

/// Turns the principal directions into the coordinates, strongest first.
Matrix principal_map(const Matrix& key_scatter);

/// Whitens so that the first n coordinates of the result are the first n of the keys, whitened by
/// themselves, for every n. A coordinate that only repeats earlier ones becomes zero.
Matrix nested_whitening_map(const Matrix& key_scatter);

/// A map W with WWᵀ = C⁺, for C = KᵀK. Least squares' weight is the dot product of a mapped query
/// and a mapped key.
Matrix least_squares_map_of_gram(const Matrix& key_gram);

/// The same from the keys, which is quicker while they are fewer than their dim.
Matrix least_squares_map(const Matrix& keys);

}  // namespace mm
