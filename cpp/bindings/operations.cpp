#include <map>
#include <utility>

#include "bindings/expose.hpp"

namespace mm {
namespace {

struct HeldOperation {
  std::shared_ptr<Operation> operation;
  const Type* result_type;
  const void* result;
};

std::map<int, HeldOperation>& held_operations() {
  static std::map<int, HeldOperation> operations;
  return operations;
}

struct Advanced : Status {
  val result;  ///< Undefined unless it was published.
};

Advanced advance_held(int operation, std::optional<Message> reply, int window) {
  const auto& [held, type, result] = held_operations().at(operation);
  Advanced advanced = {held->advance(std::move(reply), window), val::undefined()};
  if (advanced.published) advanced.result = type->write(*type, result);
  return advanced;
}

const Message& held_task(int operation, int number) {
  return held_operations().at(operation).operation->task(number);
}

bool drop_held(int operation) { return held_operations().erase(operation) > 0; }

}  // namespace

int hold(std::shared_ptr<Operation> operation, const Type& result_type, const void* result) {
  static int last = 0;
  held_operations()[++last] = {std::move(operation), &result_type, result};
  return last;
}

template <Way kWay>
struct Crossing<Message, kWay> : Places<Message> {
  static val view(const Message& bytes) {
    return val(emscripten::typed_memory_view(bytes.size(),
                                             reinterpret_cast<const uint8_t*>(bytes.data())));
  }
  static void read(const Type& /*type*/, const char* /*name*/, const val& value, void* place) {
    at(place) = Message(length_of(value));
    view(at(place)).template call<void>("set", value);
  }
  static val write(const Type& /*type*/, const void* place) {
    return view(at(place)).template call<val>("slice");
  }
  static constexpr Type kType = copied_by<Crossing, kWay>({.script = "Uint8Array<ArrayBuffer>"});
};

template <>
struct Crossing<val, Way::kOut> : Places<val> {
  static val write(const Type& /*type*/, const void* place) { return at(place); }
  static constexpr Type kType = {.script = "unknown", .write = write};
};

MM_SHAPE(Advanced, progress, task, slow, waiting, result);

EMSCRIPTEN_BINDINGS(operations) {
  expose<advance_held>("advance", "operation", "reply", "window");
  expose<held_task>("task", "operation", "number");
  expose<drop_held>("drop", "operation");
  expose<perform>("perform", "task");
}

}  // namespace mm
