// Lets the core's structs and named lists cross. A field that the struct lacks fails the build.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <vector>

#include "bindings/crossings.hpp"

// Clang defines offsetof for any struct without virtual bases, derived ones included.
#pragma GCC diagnostic ignored "-Winvalid-offsetof"

/// A struct whose listed fields cross, under their own names.
#define MM_SHAPE(Struct, ...) MM_OPTIONS(Struct, MM_NEEDED(__VA_ARGS__))

/// The same for a struct with defaults: list its fields in MM_NEEDED and MM_DEFAULTED.
#define MM_OPTIONS(Struct, ...)                                                                    \
  template <Way kWay>                                                                              \
  struct Crossing<Struct, kWay> {                                                                  \
    using Self = Struct;                                                                           \
    static constexpr auto kFields = std::to_array<Field>({__VA_ARGS__});                           \
    static constexpr Type kType = copied_by<Record, kWay>({.script = #Struct, .fields = kFields}); \
  }

#define MM_NEEDED(...) MM_RESCAN(MM_FIELDS(false, __VA_ARGS__))
#define MM_DEFAULTED(...) MM_RESCAN(MM_FIELDS(true, __VA_ARGS__))

// A macro cannot call itself, so each field defers the next to another scan, of which there are
// enough for 40 fields.
#define MM_FIELDS(defaulted, field, ...)                                       \
  Field{#field, offsetof(Self, field), type_of<decltype(Self::field), kWay>(), \
        defaulted} __VA_OPT__(, MM_MORE_FIELDS MM_PARENTHESES(defaulted, __VA_ARGS__))
#define MM_MORE_FIELDS() MM_FIELDS
#define MM_PARENTHESES ()
#define MM_RESCAN(...) MM_RESCAN_12(MM_RESCAN_12(MM_RESCAN_12(__VA_ARGS__)))
#define MM_RESCAN_12(...) MM_RESCAN_4(MM_RESCAN_4(MM_RESCAN_4(__VA_ARGS__)))
#define MM_RESCAN_4(...) MM_SCAN(MM_SCAN(MM_SCAN(__VA_ARGS__)))
#define MM_SCAN(...) __VA_ARGS__

/// A pointer or reference to an entry of the list `all()` crosses as its name. TypeScript gets the
/// union of the names, as the struct's own name with "Name" after it.
#define MM_NAMED(Struct, all, find)                                                  \
  template <Way kWay>                                                                \
  struct Crossing<const Struct*, kWay> {                                             \
    using Copier = ByName<Struct, all, find>;                                        \
    static constexpr bool kNamed = true;                                             \
    static constexpr Type kType =                                                    \
        copied_by<Copier, kWay>({.script = #Struct "Name", .names = Copier::names}); \
  }

namespace mm {

template <typename T, auto kAll, auto kFind>
struct ByName {
  static void read(const Type& /*type*/, const char* name, const val& value, void* place) {
    expect_kind(value.isString(), name, "a string", value);
    Places<const T*>::at(place) = &kFind(value.as<std::string>());
  }
  static val write(const Type& /*type*/, const void* place) {
    return val(Places<const T*>::at(place)->name);
  }
  static std::vector<std::string> names() {
    std::vector<std::string> names;
    for (const T& entry : kAll()) names.emplace_back(entry.name);
    return names;
  }
};

}  // namespace mm
