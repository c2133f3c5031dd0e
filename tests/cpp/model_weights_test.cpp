// Packing weights, and multiplying by them.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <stdexcept>
#include <vector>

#include "model/row_kernel.hpp"
#include "model/weights.hpp"
#include "plain_model.hpp"

namespace mm::model {
namespace {

TEST(Packing, ARowIsItsScaleAndThenABytePerWeight) {
  const Bytes packed =
      pack_rows(plan_tensor("w", 1, 4), "float32", bytes_of<float>({63.5, -1, 0.3F, -63.5}));
  EXPECT_EQ(packed, (Bytes{0, 0, 0, 0x3F, 127, 254, 1, 129}));
}

TEST(Packing, ReadsHalfPrecisionExactly) {
  const PlannedTensor gains = plan_vector("model.norm.weight", 4);
  EXPECT_EQ(pack_rows(gains, "float16", bytes_of<uint16_t>({0x3C00, 0xC100, 0x0001, 0x7BFF})),
            bytes_of<float>({1, -2.5, 0x1p-24F, 65504}));
  EXPECT_EQ(pack_rows(gains, "bfloat16", bytes_of<uint16_t>({0x3F80, 0xC020, 0, 0x4049})),
            bytes_of<float>({1, -2.5, 0, 3.140625}));
}

TEST(Packing, RefusesWhatIsNotWeights) {
  const PlannedTensor tensor = plan_tensor("w", 1, 2);
  EXPECT_THROW(pack_rows(tensor, "float32", bytes_of<float>({1, NAN})), std::invalid_argument);
  EXPECT_THROW(pack_rows(tensor, "float32", bytes_of<float>({1, 1e37F})), std::invalid_argument);
  EXPECT_THROW(pack_rows(tensor, "float16", bytes_of<uint16_t>({0, 0xFC00})),
               std::invalid_argument);
  EXPECT_THROW(pack_rows(tensor, "float32", bytes_of<float>({1, 2, 3})), std::invalid_argument);
  EXPECT_THROW(pack_rows(tensor, "int8", Bytes(2)), std::invalid_argument);
}

TEST(Tensor, IsWholeOnlyOnceEveryRowIsStored) {
  Tensor tensor(plan_tensor("w", 3, 2));
  tensor.put(1, Bytes(12));
  tensor.put(1, Bytes(6));
  EXPECT_THROW(tensor.check_whole(), std::invalid_argument);
  EXPECT_THROW(tensor.put(2, Bytes(12)), std::invalid_argument);
  tensor.put(0, Bytes(6));
  EXPECT_NO_THROW(tensor.check_whole());
}

TEST(Tensor, FineColumnsServeEveryUseOfTheMatrix) {
  const PlannedTensor plan = plan_tensor("w", 1, 3, false, {2});
  Tensor tensor(plan);
  // One byte would round the last weight to 0.
  tensor.put(0, pack_rows(plan, "float32", bytes_of<float>({127, 1, 0.3F})));
  Rows row(3, 1);
  tensor.read_row(0, row[0]);
  EXPECT_NEAR(row[0][2], 0.3, 1e-6);
  Rows input(3, 1);
  input[0][2] = 10;
  EXPECT_NEAR(tensor.times(input)[0][0], 3, 1e-3);
  Rows gradient(1, 1);
  gradient[0][0] = 1;
  tensor.apply_transposed(gradient, input);
  EXPECT_NEAR(input[0][2], 10.3, 1e-3);
}

TEST(Product, OfFullRangeNumbersDoesNotOverflow) {
  for (const int columns : {512, 1536, 32768}) {
    const PlannedTensor plan = plan_tensor("w", 1, columns);
    Tensor tensor(plan);
    tensor.put(0, pack_rows(plan, "float32", bytes_of(std::vector<float>(columns, -1))));
    for (const int count : {1, 7, 70}) {
      Rows inputs(columns);
      inputs.resize(count);
      std::fill_n(inputs[0], count * columns, 3);
      QuantisedRows quantised(columns);
      quantise_rows(inputs, quantised);
      Rows outputs(1);
      tensor.apply(quantised, outputs);
      for (int i = 0; i < count; ++i) EXPECT_NEAR(outputs[i][0] / columns, -3, 0.003);
    }
  }
}

TEST(Product, ByStrassensMethodHasTheBitsOfOneInputAtATime) {
  std::mt19937 random(3);  // NOLINT(bugprone-random-generator-seed)
  // Full-range numbers of either sign, whose sums are the first to overflow.
  const auto draw = [&] {
    return (random() % 2 == 0 ? 1.0F : -1.0F) * (random() % 4 == 0 ? 0.37F : 1);
  };
  for (const int columns : {16, 48, 4096}) {
    const PlannedTensor plan = plan_tensor("w", 32, columns);
    std::vector<float> weights(static_cast<size_t>(plan.rows) * columns, -1);
    std::generate(weights.begin() + columns, weights.end() - columns, draw);
    Tensor tensor(plan);
    tensor.put(0, pack_rows(plan, "float32", bytes_of(weights)));
    const auto product = [&](const float* numbers, int count) {
      Rows inputs(columns);
      inputs.resize(count);
      std::copy_n(numbers, count * columns, inputs[0]);
      QuantisedRows quantised(columns);
      quantise_rows(inputs, quantised);
      Rows outputs(plan.rows);
      tensor.apply(quantised, outputs);
      return std::vector(outputs[0], outputs[count]);
    };
    const int count = 47;
    std::vector<float> inputs(static_cast<size_t>(count) * columns, 1);
    std::generate(inputs.begin() + columns, inputs.begin() + (20 * columns), draw);
    std::vector<float> alone;
    for (int i = 0; i < count; ++i) {
      for (const float output : product(&inputs[i * columns], 1)) alone.push_back(output);
    }
    EXPECT_EQ(product(inputs.data(), count), alone) << columns;
  }
}

TEST(Product, OfZerosIsZero) {
  const PlannedTensor plan = plan_tensor("w", 1, 3);
  Tensor tensor(plan);
  tensor.put(0, pack_rows(plan, "float32", Bytes(12)));
  Rows inputs(3);
  inputs.resize(1);
  QuantisedRows quantised(3);
  quantise_rows(inputs, quantised);
  Rows outputs(1);
  tensor.apply(quantised, outputs);
  EXPECT_EQ(outputs[0][0], 0);
}

}  // namespace
}  // namespace mm::model
