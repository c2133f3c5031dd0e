// Turns values into bytes and back, so that a task and its result can pass between workers.
//
// Functions and string literals travel as their addresses. The bytes are therefore good only for
// another instance of the same program, and must never be stored.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>

/// Goes in a struct, and names all its fields. Leaving one out fails the build.
#define MM_SERIALISED(...)        \
  void transfer(Serial& serial) { \
    auto& [__VA_ARGS__] = *this;  \
    serial(__VA_ARGS__);          \
  }

namespace mm {

/// Bytes. Built for size, a vector would fill, copy and destroy them one at a time.
struct Message : std::string {
  Message() = default;
  /// Its bytes are yet to be written. A string's own fill would go a byte at a time too.
  explicit Message(size_t length) : std::string(length > 0 ? 1 : 0, 0) {
    reserve(length);
    while (size() < length) append(data(), std::min(size(), length - size()));
  }
};

/// One walk over some values, which counts their bytes, writes them, or reads them.
class Serial {
 public:
  template <typename... Values>
  static Message write(const Values&... values) {
    // Counting first spares a large task from being copied as it grows.
    Serial counter(nullptr, nullptr);
    counter(const_cast<Values&>(values)...);
    Message bytes(counter.size_);
    Serial(nullptr, bytes.data())(const_cast<Values&>(values)...);
    return bytes;
  }

  template <typename... Values>
  static void read(const Message& bytes, Values&... values) {
    Serial(bytes.data(), nullptr)(values...);
  }

  template <typename... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

 private:
  Serial(const char* from, char* to) : from_(from), to_(to) {}

  void copy(void* place, size_t size) {
    if (size > 0 && from_ != nullptr) std::memcpy(place, from_ + size_, size);
    if (size > 0 && to_ != nullptr) std::memcpy(to_ + size_, place, size);
    size_ += size;
  }

  template <typename T>
  void transfer(T& value) {
    if constexpr (requires { value.transfer(*this); }) {
      value.transfer(*this);
    } else if constexpr (requires { list_of(value); }) {
      // An entry of a list that is built at run time, and so lies elsewhere in each instance.
      const auto& list = list_of(value);
      ptrdiff_t place = value == nullptr ? -1 : value - list.data();
      transfer(place);
      if (from_ != nullptr) value = place < 0 ? nullptr : &list[place];
    } else if constexpr (requires { value.has_value(); }) {
      bool present = value.has_value();
      transfer(present);
      if (present) transfer(value ? *value : value.emplace());
    } else if constexpr (requires { value.cols(); }) {
      auto rows = value.rows();
      auto columns = value.cols();
      (*this)(rows, columns);
      value.resize(rows, columns);
      copy(value.data(), value.size() * sizeof(*value.data()));
    } else if constexpr (requires { value.capacity(); }) {
      size_t count = value.size();
      transfer(count);
      value.resize(count);
      if constexpr (std::is_arithmetic_v<typename T::value_type>) {
        copy(value.data(), count * sizeof(*value.data()));
      } else {
        for (auto& item : value) transfer(item);
      }
    } else {
      static_assert(std::is_arithmetic_v<T> || std::is_same_v<T, const char*> ||
                        std::is_function_v<std::remove_pointer_t<T>>,
                    "A struct needs MM_SERIALISED");
      copy(static_cast<void*>(&value), sizeof(T));
    }
  }

  const char* from_;
  char* to_;
  size_t size_ = 0;
};

}  // namespace mm
