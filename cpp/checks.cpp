#include "checks.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace mm {

std::string format_number(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value > 0 ? "Infinity" : "-Infinity";
  std::array<char, 32> text{};
  // Fifteen digits give back any decimal that a person typed.
  std::snprintf(text.data(), text.size(), "%.15g", value);
  return text.data();
}

void refuse(const char* name, const std::string& requirement, double value) {
  throw std::invalid_argument(name + (" must be " + requirement) + ", not " + format_number(value));
}

void check_range(const char* name, double value, double low, double high) {
  if (value >= low && value <= high) return;
  refuse(name, "from " + format_number(low) + " to " + format_number(high), value);
}

void check_above(const char* name, double value, double low, double high) {
  if (value > low && value <= high) return;
  refuse(name, "above " + format_number(low) + " and at most " + format_number(high), value);
}

void check_whole(const char* name, double value, double low, double high) {
  if (value >= low && value <= high && value == std::floor(value)) return;
  refuse(name, "a whole number from " + format_number(low) + " to " + format_number(high), value);
}

int count_rows(const char* name, double count, int dim) {
  if (dim < 1 || std::fmod(count, dim) != 0) {
    throw std::invalid_argument(std::string(name) + " holds " + format_number(count) +
                                " numbers, which do not make rows of " + format_number(dim));
  }
  return static_cast<int>(count / dim);
}

}  // namespace mm
