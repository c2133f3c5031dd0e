#include "model/packing_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "checks.hpp"
#include "products/product_kernel.hpp"
#include "simd.hpp"

namespace mm::model {
namespace {

constexpr int kFloatBytes = sizeof(float);

/// The most that half precision holds. Trained weights are far smaller, until a bit is flipped.
constexpr float kLargestWeight = 65504;

float from_bfloat16(uint32_t bits) { return reinterpret<float>(bits << 16); }

float from_float16(uint32_t bits) {
  if ((bits & 0x7C00) == 0x7C00) return NAN;
  // The product moves the exponent's bias from 15 to 127, for subnormal numbers too.
  return reinterpret<float>(((bits & 0x8000) << 16) | ((bits & 0x7FFF) << 13)) * 0x1p112F;
}

template <auto kConvert>
void read_halves(const uint8_t* bytes, std::span<float> row) {
  for (float& number : row) {
    uint16_t bits = 0;
    std::memcpy(&bits, bytes, sizeof bits);
    number = kConvert(bits);
    bytes += sizeof bits;
  }
}

void read_floats(const uint8_t* bytes, std::span<float> row) {
  std::memcpy(row.data(), bytes, row.size_bytes());
}

float largest_weight(const std::string& name, std::span<const float> row) {
  // As whole numbers, the sizes keep their order, with infinity and NaN above them all.
  uint32_t bits = 0;
  for (const float number : row) bits = std::max(bits, reinterpret<uint32_t>(number) & 0x7FFFFFFFU);
  const auto largest = reinterpret<float>(bits);
  if (!std::isfinite(largest)) throw std::invalid_argument(name + " holds NaN or infinity");
  if (largest > kLargestWeight) {
    throw std::invalid_argument(name +
                                " holds a weight above 65,504, so the checkpoint is damaged");
  }
  return largest;
}

uint8_t* pack_row(std::span<const float> row, float largest, uint8_t* packed) {
  const float scale = std::max(largest / INT8_MAX, 1e-30F);
  std::memcpy(packed, &scale, sizeof scale);
  packed += sizeof scale;
  for (const float number : row) {
    *packed++ = static_cast<uint8_t>(reinterpret<uint32_t>((number / scale) + kRoundingShift));
  }
  return packed;
}

void subtract_packed(const uint8_t* packed, std::span<float> row) {
  float scale = 0;
  std::memcpy(&scale, packed, sizeof scale);
  packed += sizeof scale;
  for (float& number : row) number -= scale * static_cast<float>(static_cast<int8_t>(*packed++));
}

}  // namespace

PlannedTensor plan_tensor(const std::string& name, int rows, int columns, bool fine,
                          const std::vector<int>& fine_columns) {
  PlannedTensor tensor = {name, rows, columns, fine, fine_columns};
  const int second = fine_width(tensor);
  tensor.row_bytes = kFloatBytes + columns + (second > 0 ? kFloatBytes + second : 0);
  tensor.origin.name = name;
  return tensor;
}

PlannedTensor plan_vector(const std::string& name, int size) {
  return {.name = name,
          .rows = 1,
          .columns = size,
          .floats = true,
          .row_bytes = kFloatBytes * size,
          .origin = {name}};
}

Bytes pack_rows(const PlannedTensor& tensor, const std::string& precision, const Bytes& bytes) {
  const auto read = precision == "float32"    ? read_floats
                    : precision == "float16"  ? read_halves<from_float16>
                    : precision == "bfloat16" ? read_halves<from_bfloat16>
                                              : nullptr;
  if (read == nullptr) {
    throw std::invalid_argument(tensor.name + " is " + precision +
                                ", and weights must be float32, float16 or bfloat16");
  }
  check_whole("columns", tensor.columns, 1, 1 << 20);
  const size_t packed_size = tensor.row_bytes;
  const int stored_size = tensor.columns * (read == read_floats ? kFloatBytes : 2);
  const size_t rows =
      count_rows(tensor.name.c_str(), static_cast<double>(bytes.size()), stored_size);

  Bytes packed(rows * packed_size);
  std::vector<float> row(tensor.columns);
  std::vector<float> chosen(tensor.fine_columns.size());
  for (size_t i = 0; i < rows; ++i) {
    read(&bytes[i * stored_size], row);
    const float largest = largest_weight(tensor.name, row);
    uint8_t* const start = &packed[i * packed_size];
    if (tensor.floats) {
      std::memcpy(start, row.data(), packed_size);
      continue;
    }
    uint8_t* const rest = pack_row(row, largest, start);
    if (fine_width(tensor) == 0) continue;
    subtract_packed(start, row);
    for (int j = 0; const int column : tensor.fine_columns) chosen[j++] = row[column];
    const std::vector<float>& left = tensor.fine ? row : chosen;
    pack_row(left, largest_weight(tensor.name, left), rest);
  }
  return packed;
}

float unpack_row(std::span<const uint8_t> packed, int row, int stride, int8_t* panels) {
  const std::span<const uint8_t> weights = packed.subspan(kFloatBytes);
  int8_t* to = panels + panel_index(row, 0, stride);
  size_t column = 0;
  for (; column + 2 <= weights.size(); column += 2, to += panel_index(0, 2, stride)) {
    std::memcpy(to, &weights[column], 2);
  }
  if (column < weights.size()) std::memcpy(to, &weights[column], 1);
  float scale = 0;
  std::memcpy(&scale, packed.data(), sizeof scale);
  return scale;
}

}  // namespace mm::model
