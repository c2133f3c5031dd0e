// One level of Strassen's method: seven products of quarters in place of eight. In whole numbers
// it is exact, so it gives the very bits of a plain product.
#pragma once

#include <cstdint>

#include "model/product_kernel.hpp"
#include "model/rows.hpp"

namespace mm::model {

/// Multiplies the first inputs, and gives how many: none, if the sizes do not repay it or do not
/// halve. No input may pass `kLargestInput`.
int multiply_by_strassen(const Panels<int8_t>& matrix, const WholeRows& inputs,
                         const Outputs& outputs);

}  // namespace mm::model
