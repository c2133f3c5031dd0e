// The types that cross by themselves: numbers, text, optionals, lists, matrices and operations.
#pragma once

#include <climits>
#include <concepts>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "bindings/type.hpp"
#include "checks.hpp"
#include "matrix.hpp"
#include "operation.hpp"

// The check mistakes a constexpr member of a template for one that is set at run time.
// NOLINTBEGIN(bugprone-dynamic-static-initializers)
namespace mm {

/// The base of a crossing that has its own `read` and `write` for a `T`.
template <typename T>
struct Places {
  static T& at(void* place) { return *static_cast<T*>(place); }
  static const T& at(const void* place) { return *static_cast<const T*>(place); }
};

template <Way kWay>
struct Crossing<bool, kWay> : Places<bool> {
  static void read(const Type& /*type*/, const char* name, const val& value, void* place) {
    expect_kind(value.isTrue() || value.isFalse(), name, "true or false", value);
    at(place) = value.isTrue();
  }
  static val write(const Type& /*type*/, const void* place) { return val(at(place)); }
  static constexpr Type kType = copied_by<Crossing, kWay>({.script = "boolean"});
};

template <typename T>
concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// Only the form is checked here. Ranges are the core's to check, and NaN is outside them all.
template <Number T, Way kWay>
struct Crossing<T, kWay> {
  static void read(const Type& /*type*/, const char* name, const val& value, void* place) {
    expect_kind(value.isNumber(), name, "a number", value);
    const auto number = value.as<double>();
    if constexpr (std::is_integral_v<T>) {
      check_whole(name, number, std::is_signed_v<T> ? -INT_MAX : 0,
                  std::is_signed_v<T> ? INT_MAX : UINT32_MAX);
    }
    Places<T>::at(place) = static_cast<T>(number);
  }
  static val write(const Type& /*type*/, const void* place) {
    return val(static_cast<double>(Places<T>::at(place)));
  }
  static constexpr Type kType = copied_by<Crossing, kWay>({.script = "number"});
};

template <Way kWay>
struct Crossing<std::string, kWay> : Places<std::string> {
  static void read(const Type& /*type*/, const char* name, const val& value, void* place) {
    expect_kind(value.isString(), name, "a string", value);
    at(place) = utf8_of(value);
  }
  static val write(const Type& /*type*/, const void* place) { return string_of(at(place)); }
  static constexpr Type kType = copied_by<Crossing, kWay>({.script = "string"});
};

template <>
struct Crossing<const char*, Way::kOut> : Places<const char*> {
  static val write(const Type& /*type*/, const void* place) { return val(std::string(at(place))); }
  static constexpr Type kType = {.script = "string", .write = write};
};

/// An empty one is left out on the way in, and null on the way out.
template <typename T, Way kWay>
struct Crossing<std::optional<T>, kWay> {
  static void read(const Type& type, const char* name, const val& value, void* place) {
    T& held = Places<std::optional<T>>::at(place).emplace();
    type.element->read(*type.element, name, value, &held);
  }
  static val write(const Type& type, const void* place) {
    const std::optional<T>& held = Places<std::optional<T>>::at(place);
    return held ? type.element->write(*type.element, &*held) : val::null();
  }
  static constexpr Type kType =
      copied_by<Crossing, kWay>({.script = kWay == Way::kIn ? "%" : "% | null",
                                 .element = type_of<T, kWay>(),
                                 .optional = true});
};

template <typename T, Way kWay>
struct Crossing<std::vector<T>, kWay> {
  static void read(const Type& type, const char* name, const val& value, void* place) {
    expect_kind(value.isArray(), name, "a list", value);
    std::vector<T>& items = Places<std::vector<T>>::at(place);
    items = std::vector<T>(length_of(value));
    for (int i = 0; T& item : items)
      type.element->read(*type.element, name, value[i++], static_cast<void*>(&item));
  }
  static val write(const Type& type, const void* place) {
    val list = val::array();
    for (int i = 0; const T& item : Places<std::vector<T>>::at(place)) {
      list.set(i++, type.element->write(*type.element, static_cast<const void*>(&item)));
    }
    return list;
  }
  static constexpr Type kType = copied_by<Crossing, kWay>(
      {.script = kWay == Way::kIn ? "readonly (%)[]" : "(%)[]", .element = type_of<T, kWay>()});
};

/// Copies a list of numbers in one go. `Numbers` has a size, contiguous data, and `resize`.
template <typename Numbers>
struct TypedArray : Places<Numbers> {
  using Scalar = typename Numbers::value_type;
  static constexpr const char* kScript = std::is_same_v<Scalar, double>  ? "Float64Array"
                                         : std::is_same_v<Scalar, float> ? "Float32Array"
                                         : std::is_same_v<Scalar, uint8_t>
                                             ? "Uint8Array<ArrayBuffer>"
                                             : "Int32Array";

  static val view(const Numbers& numbers) {
    return val(emscripten::typed_memory_view(numbers.size(), numbers.data()));
  }
  static void read(const Type& /*type*/, const char* name, const val& value, void* place) {
    Numbers& numbers = Places<Numbers>::at(place);
    numbers.resize(count_numbers(name, value));
    view(numbers).template call<void>("set", value);
    if constexpr (std::is_same_v<Scalar, int>) {
      // An Int32Array would drop a fraction or a high bit in silence.
      if (value.instanceof(val::global(kScript))) return;
      for (int i = 0; int& number : numbers) {
        Crossing<int, Way::kIn>::read(*type_of<int, Way::kIn>(), name, value[i++], &number);
      }
    }
  }
  static val write(const Type& /*type*/, const void* place) {
    // A bare view would dangle as soon as the heap grows.
    return view(Places<Numbers>::at(place)).template call<val>("slice");
  }
  template <Way kWay>
  static constexpr Type type() {
    constexpr bool kLoose = kWay == Way::kIn && !std::is_same_v<Scalar, uint8_t>;
    return copied_by<TypedArray, kWay>({.script = kLoose ? "Numbers" : kScript});
  }
};

template <Number T, Way kWay>
struct Crossing<std::vector<T>, kWay> {
  static constexpr Type kType = TypedArray<std::vector<T>>::template type<kWay>();
};

template <Way kWay>
struct Crossing<Vector, kWay> {
  static constexpr Type kType = TypedArray<Vector>::type<kWay>();
};

/// A matrix is { data, dim }: its rows end to end, each `dim` long.
template <typename T, Way kWay>
  requires std::is_same_v<T, Matrix> || std::is_same_v<T, FloatMatrix>
struct Crossing<T, kWay> {
  static void read(const Type& /*type*/, const char* name, const val& value, void* place) {
    expect_kind(!value.isUndefined() && !value.isNull(), name, "{ data, dim }", value);
    int dim = 0;
    read_field({"dim", 0, type_of<int, Way::kIn>(), false}, value, &dim);
    const val data = value["data"];
    T& matrix = Places<T>::at(place);
    matrix.resize(count_rows(name, count_numbers(name, data), dim), dim);
    TypedArray<T>::view(matrix).template call<void>("set", data);
  }
  static val write(const Type& type, const void* place) {
    val matrix = val::object();
    matrix.set("data", TypedArray<T>::write(type, place));
    matrix.set("dim", static_cast<int>(Places<T>::at(place).cols()));
    return matrix;
  }
  static constexpr Type kType =
      copied_by<Crossing, kWay>({.script = kWay == Way::kIn            ? "Matrix<Numbers>"
                                           : std::is_same_v<T, Matrix> ? "Matrix"
                                                                       : "Matrix<Float32Array>"});
};

/// Points in the plane are few, and are drawn one by one, so they cross as [x, y].
template <Way kWay>
struct Crossing<Pair, kWay> : Places<Pair> {
  static void read(const Type& /*type*/, const char* name, const val& value, void* place) {
    expect_kind(count_numbers(name, value) == 2, name, "two numbers", value);
    for (int i = 0; i < 2; ++i) at(place)(i) = value[i].as<double>();
  }
  static val write(const Type& /*type*/, const void* place) {
    val pair = val::array();
    for (int i = 0; i < 2; ++i) pair.set(i, at(place)(i));
    return pair;
  }
  static constexpr Type kType = copied_by<Crossing, kWay>({.script = "Pair"});
};

template <Way kWay>
struct Crossing<Pairs, kWay> : Places<Pairs> {
  using List = Crossing<std::vector<Pair>, kWay>;

  static void read(const Type& type, const char* name, const val& value, void* place) {
    std::vector<Pair> rows;
    List::read(type, name, value, &rows);
    at(place).resize(static_cast<int>(rows.size()), 2);
    for (int i = 0; const Pair& row : rows) at(place).row(i++) = row;
  }
  static val write(const Type& type, const void* place) {
    std::vector<Pair> rows(at(place).rows());
    for (int i = 0; Pair& row : rows) row = at(place).row(i++);
    return List::write(type, &rows);
  }
  static constexpr Type kType =
      copied_by<Crossing, kWay>({.script = List::kType.script, .element = type_of<Pair, kWay>()});
};

/// Keeps an operation in this module until JavaScript drops it, and gives the number that names it.
int hold(std::shared_ptr<Operation> operation, const Type& result_type, const void* result);

template <typename Result>
struct Crossing<Started<Result>, Way::kOut> {
  static val write(const Type& type, const void* place) {
    const Started<Result>& started = Places<Started<Result>>::at(place);
    return val(hold(started, *type.element, &started->result));
  }
  static constexpr Type kType = {
      .script = "Started<%>", .write = write, .element = type_of<Result, Way::kOut>()};
};

}  // namespace mm
// NOLINTEND(bugprone-dynamic-static-initializers)
