// The product that the backward pass needs, from the weights as the forward pass keeps them.
#pragma once

#include <cstdint>

#include "products/product_kernel.hpp"
#include "products/rows.hpp"

namespace mm::model {

/// Adds to each of `outputs` the matrix's rows, weighted by the same row of `inputs`. The matrix's
/// columns are whole panels.
void add_transposed(const Panels<int8_t>& matrix, const Rows& inputs, Rows& outputs);

}  // namespace mm::model
