#include "bindings/expose.hpp"

#include <emscripten/heap.h>

#include <exception>
#include <new>
#include <stdexcept>
#include <string>

namespace mm {
namespace {

val outcome(const char* kind, const val& value) {
  val object = val::object();
  object.set(val(kind), value);
  return object;
}

/// Gives { result }, { refusal } for bad input, or { failure }.
val call_binding(const std::string& name, const val& args) {
  try {
    for (const Binding& binding : all_bindings()) {
      if (name == binding.name) return outcome("result", binding.run(binding, args));
    }
    return outcome("failure", val("The engine has no binding named " + name));
  } catch (const std::invalid_argument& error) {
    return outcome("refusal", val(std::string(error.what())));
  } catch (const std::bad_alloc&) {
    return outcome("failure",
                   val("There is not enough memory for this calculation. Try a smaller one."));
  } catch (const std::exception& error) {
    return outcome("failure", val(std::string(error.what())));
  }
}

}  // namespace

std::vector<Binding>& all_bindings() {
  static std::vector<Binding> bindings;
  return bindings;
}

void expose_detail::read_argument(const Field& parameter, const val& args, void* place) {
  if (parameter.name == nullptr) {
    parameter.type->read(*parameter.type, "options", args, place);
  } else {
    read_field(parameter, args, place);
  }
}

EMSCRIPTEN_BINDINGS(expose) {
  emscripten::function("call", call_binding);
  expose<emscripten_get_heap_size>("heapBytes");
}

}  // namespace mm
