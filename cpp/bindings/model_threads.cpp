// A helper is a second instance of the model's module, on the same memory and with none of its
// glue. Emscripten's own threads would need a second build, for pages that cannot share memory.
#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>

#include "bindings/expose.hpp"
#include "model/threads.hpp"

namespace mm {
namespace {

/// The kernels need a few kilobytes, and pages that are never touched cost nothing.
constexpr size_t kHelperStackBytes = size_t{256} << 10;

/// Every instance starts with the same stack, so this must leave it before using any.
void enter_helper(int thread, std::byte* stack) {
  __asm__ volatile(".globaltype __stack_pointer, i32\nlocal.get %0\nglobal.set __stack_pointer"
                   :
                   : "r"(stack));
  model::help(thread);
}

/// The helper calls this entry of its table, with the other two.
struct HelperStart {
  int entry;
  int thread;
  int stack;
};

HelperStart place_helper(const std::function<bool()>& has_ended) {
  struct alignas(16) Stack {
    std::array<std::byte, kHelperStackBytes> bytes;
  };
  // It lasts as long as the memory does, and grows downwards.
  const Stack* const stack = new Stack;
  return {static_cast<int>(reinterpret_cast<intptr_t>(enter_helper)), model::add_helper(has_ended),
          static_cast<int>(reinterpret_cast<intptr_t>(stack + 1))};
}

}  // namespace

template <>
struct Crossing<std::function<bool()>, Way::kIn> : Places<std::function<bool()>> {
  static void read(const Type& /*type*/, const char* /*name*/, const val& value, void* place) {
    at(place) = [value] { return value().isTrue(); };
  }
  static constexpr Type kType = {.script = "() => boolean", .read = read};
};

MM_SHAPE(HelperStart, entry, thread, stack);

EMSCRIPTEN_BINDINGS(model_threads) {
  expose<place_helper>("addHelper", "hasEnded");
  expose<value_of<model::kMostThreads>>("MOST_THREADS");
}

}  // namespace mm
