// Makes a function of the core callable as `engine.call(name, args)`.
#pragma once

#include <emscripten/bind.h>

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "bindings/shape.hpp"

namespace mm {

struct Binding {
  const char* name;
  /// One without a name is a struct that takes the whole of `args`.
  std::vector<Field> parameters;
  const Type* result;
  val (*run)(const Binding& binding, const val& args);
};

std::vector<Binding>& all_bindings();

namespace expose_detail {

template <typename T>
concept Named = Crossing<const T*, Way::kIn>::kNamed;

/// What holds an argument while the function runs.
template <typename Parameter, typename T = std::remove_cvref_t<Parameter>>
using Storage = std::conditional_t<Named<T>, const T*, T>;

void read_argument(const Field& parameter, const val& args, void* place);

template <typename Parameter>
decltype(auto) argument(const Field& parameter, const val& args) {
  Storage<Parameter> stored{};
  read_argument(parameter, args, static_cast<void*>(&stored));
  if constexpr (Named<std::remove_cvref_t<Parameter>>) {
    return *stored;
  } else {
    return stored;
  }
}

template <auto kFunction, typename Result, typename... Parameters, size_t... kPlaces,
          typename... Names>
void add(const char* name, Result (* /*function*/)(Parameters...),
         std::index_sequence<kPlaces...> /*places*/, Names... names) {
  static_assert(sizeof...(Names) == sizeof...(Parameters), "Name each of the parameters");
  const auto run = [](const Binding& binding, [[maybe_unused]] const val& args) {
    const auto& result = kFunction(argument<Parameters>(binding.parameters[kPlaces], args)...);
    return binding.result->write(*binding.result, &result);
  };
  all_bindings().push_back({name,
                            {Field{names, 0, type_of<Storage<Parameters>, Way::kIn>(), false}...},
                            type_of<std::remove_cvref_t<Result>, Way::kOut>(),
                            run});
}

}  // namespace expose_detail

/// `names` are the function's parameters in order, and become the fields of `args`.
template <auto kFunction, typename... Names>
void expose(const char* name, Names... names) {
  expose_detail::add<kFunction>(name, kFunction, std::index_sequence_for<Names...>(), names...);
}

/// For a function of one struct, whose fields are then those of `args`.
template <auto kFunction>
void expose_options(const char* name) {
  expose<kFunction>(name, static_cast<const char*>(nullptr));
}

// The build calls each binding that is named in capitals, and writes its result into
// #generated/catalogue.ts. These two give such constants.

template <typename Struct>
Struct defaults_of() {
  return {};
}

template <auto kValue>
auto value_of() {
  return kValue;
}

}  // namespace mm
