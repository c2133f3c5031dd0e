// One level of Strassen's method: seven products of quarters in place of eight. In whole numbers
// it is exact, so it gives the very bits of a plain product.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "products/product_kernel.hpp"
#include "products/sums.hpp"

namespace mm::model {

/// Inputs to the weights stop at 15 bits, so that the sum of two fits in 16.
constexpr int kLargestInput = INT16_MAX / 2;

/// Inputs made ready for any number of rows of weights, on any number of threads.
class Strassen {
 public:
  /// No input may pass `kLargestInput`. They must outlive it.
  explicit Strassen(const QuantisedRows& inputs);

  /// As the plain `multiply`, which does whatever is too small or odd to halve. It cannot add.
  void multiply(const Panels<int8_t>& matrix, const Outputs& outputs, int thread) const;

 private:
  /// Left unset until written.
  using Scratch = std::unique_ptr<int16_t[]>;  // NOLINT(modernize-avoid-c-arrays)

  void combine_inputs(int input) const;
  void multiply_two_panels(const Panels<int8_t>& matrix, int row, const Outputs& outputs,
                           int thread) const;

  const QuantisedRows& inputs_;
  // A quarter of the inputs is `count_` by `columns_`.
  int count_;
  int columns_;
  // The factors and results of each product in turn, in the order that the tiles read them.
  Scratch input_factors_;
  Scratch weight_factors_;                   ///< For each thread.
  mutable std::vector<PanelSums> products_;  ///< For each thread.
};

}  // namespace mm::model
