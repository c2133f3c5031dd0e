// An operation stays in the module that started it, and JavaScript knows it by number.
#pragma once

#include <memory>

#include "bindings/crossings.hpp"
#include "operation.hpp"

// The check mistakes a constexpr member of a template for one that is set at run time.
// NOLINTBEGIN(bugprone-dynamic-static-initializers)
namespace mm {

/// Holds an operation until JavaScript drops it, and gives its number.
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
