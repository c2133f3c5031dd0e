// How a C++ type crosses to or from JavaScript. One description drives both the copying and the
// generated TypeScript, so the two cannot disagree.
#pragma once

#include <emscripten/val.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace mm {

using emscripten::val;

/// In is an argument and out is a result. A type is compiled only for the ways that it goes.
enum class Way : uint8_t { kIn, kOut };

struct Type;

struct Field {
  const char* name;  ///< As in C++; JavaScript sees it in camel case.
  size_t offset;
  const Type* type;
  bool defaulted;  ///< JavaScript may leave it out, and it then keeps its initial value.
};

struct Type {
  /// Its TypeScript, in which % stands for the element; for a struct or a list, its name.
  const char* script;
  /// Fills `place`, or throws std::invalid_argument about `name`.
  void (*read)(const Type& type, const char* name, const val& value, void* place) = nullptr;
  val (*write)(const Type& type, const void* place) = nullptr;
  const Type* element = nullptr;
  std::span<const Field> fields = {};
  /// The names by which JavaScript knows the entries of a list.
  std::vector<std::string> (*names)() = nullptr;
  bool optional = false;
};

/// Specialised with a `kType` for all that can cross: see crossings.hpp and shape.hpp.
template <typename T, Way kWay>
struct Crossing;

template <typename T, Way kWay>
constexpr const Type* type_of() {
  return &Crossing<T, kWay>::kType;
}

/// The half of `Copier` that `kWay` needs. The other half is never instantiated.
template <typename Copier, Way kWay>
constexpr Type copied_by(Type type) {
  if constexpr (kWay == Way::kIn) {
    type.read = Copier::read;
  } else {
    type.write = Copier::write;
  }
  return type;
}

/// Copies any struct by its list of fields, so that a struct adds a table and no code.
struct Record {
  static void read(const Type& type, const char* name, const val& value, void* place);
  static val write(const Type& type, const void* place);
};

/// Reads one field of `object` into `place`. Null counts as left out.
void read_field(const Field& field, const val& object, void* place);

// Embind's own conversions garble a lone surrogate, and drop a byte order mark.
std::string utf8_of(const val& string);
val string_of(const std::string& utf8);

std::string camel_case(const char* name);

/// Throws "`name` must be `kind`, not `value`" unless it `holds`.
void expect_kind(bool holds, const char* name, const char* kind, const val& value);

int length_of(const val& list);

/// Checks that `list` is an array or a typed array of numbers.
int count_numbers(const char* name, const val& list);

}  // namespace mm
