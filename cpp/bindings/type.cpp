#include "bindings/type.hpp"

#include <stdexcept>

#include "checks.hpp"

namespace mm {
namespace {

bool is_object(const val& value) {
  return !value.isNull() && value.typeOf().as<std::string>() == "object";
}

bool is_typed_array(const val& value) {
  return is_object(value) && value["BYTES_PER_ELEMENT"].isNumber();
}

std::string describe_value(const val& value) {
  if (value.isNumber()) return format_number(value.as<double>());
  if (value.isString()) return val::global("JSON").call<val>("stringify", value).as<std::string>();
  if (value.isUndefined()) return "undefined";
  if (value.isNull()) return "null";
  if (value.isArray() || is_typed_array(value)) return "a list";
  return is_object(value) ? "an object" : "a " + value.typeOf().as<std::string>();
}

}  // namespace

void Record::read(const Type& type, const char* name, const val& value, void* place) {
  expect_kind(is_object(value), name, "an object", value);
  for (const Field& field : type.fields) {
    read_field(field, value, static_cast<char*>(place) + field.offset);
  }
}

val Record::write(const Type& type, const void* place) {
  val object = val::object();
  for (const Field& field : type.fields) {
    object.set(val(camel_case(field.name).c_str()),
               field.type->write(*field.type, static_cast<const char*>(place) + field.offset));
  }
  return object;
}

void read_field(const Field& field, const val& object, void* place) {
  const std::string name = camel_case(field.name);
  const val value = object[name.c_str()];
  if ((field.defaulted || field.type->optional) && (value.isUndefined() || value.isNull())) return;
  field.type->read(*field.type, name.c_str(), value, place);
}

std::string utf8_of(const val& string) {
  static const val encoder = val::global("TextEncoder").new_();
  return encoder.call<val>("encode", string).as<std::string>();
}

val string_of(const std::string& utf8) {
  static const val decoder = [] {
    val options = val::object();
    options.set("ignoreBOM", true);
    return val::global("TextDecoder").new_(val("utf-8"), options);
  }();
  // Browsers refuse to decode shared memory, so it is copied.
  const val view(emscripten::typed_memory_view(utf8.size(), utf8.data()));
  return decoder.call<val>("decode", view.call<val>("slice"));
}

std::string camel_case(const char* name) {
  std::string camel;
  for (; *name != 0; ++name) {
    camel += *name == '_' ? static_cast<char>(*++name - 'a' + 'A') : *name;
  }
  return camel;
}

void expect_kind(bool holds, const char* name, const char* kind, const val& value) {
  if (holds) return;
  throw std::invalid_argument(std::string(name) + " must be " + kind + ", not " +
                              describe_value(value));
}

int length_of(const val& list) { return static_cast<int>(list["length"].as<double>()); }

int count_numbers(const char* name, const val& list) {
  if (is_typed_array(list)) return length_of(list);
  expect_kind(list.isArray(), name, "a list of numbers", list);
  const int count = length_of(list);
  for (int i = 0; i < count; ++i) expect_kind(list[i].isNumber(), name, "numbers", list[i]);
  return count;
}

}  // namespace mm
