#include "model/packing_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/product_kernel.hpp"
#include "simd.hpp"

namespace mm::model {
namespace {

constexpr int kFloatBytes = sizeof(float);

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

PlannedTensor plan_tensor(std::string name, int rows, int columns, bool fine) {
  PlannedTensor tensor = {std::move(name), rows, columns, fine};
  tensor.row_bytes =
      holds_gains(tensor) ? kFloatBytes * columns : (fine ? 2 : 1) * (kFloatBytes + columns);
  return tensor;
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
  const size_t packed_size = plan_tensor(tensor.name, 1, tensor.columns, tensor.fine).row_bytes;
  const int stored_size = tensor.columns * (read == read_floats ? kFloatBytes : 2);
  const size_t rows =
      count_rows(tensor.name.c_str(), static_cast<double>(bytes.size()), stored_size);

  Bytes packed(rows * packed_size);
  std::vector<float> row(tensor.columns);
  for (size_t i = 0; i < rows; ++i) {
    read(&bytes[i * stored_size], row);
    const float largest = largest_weight(tensor.name, row);
    uint8_t* const start = &packed[i * packed_size];
    if (holds_gains(tensor)) {
      std::memcpy(start, row.data(), packed_size);
      continue;
    }
    uint8_t* const rest = pack_row(row, largest, start);
    if (!tensor.fine) continue;
    subtract_packed(start, row);
    pack_row(row, largest_weight(tensor.name, row), rest);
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
