// Shares a loop between this thread and any helpers. Each turn of the loop has its own outputs, so
// the bits do not depend on who takes it.
#pragma once

#include <functional>

namespace mm::model {

constexpr int kMostThreads = 16;

/// This thread, which is number 0, and its helpers.
int thread_count();

struct SharedLoop {
  int count;
  void (*run)(const void* body, int index, int thread);
  const void* body;
};

void run_shared(const SharedLoop& loop);

/// Calls `body(index, thread)` for each index below `count`, and returns when all are done.
///
/// The C++ library has no locks here, so `body` must not allocate, free or throw: make room for
/// each of `thread_count()` beforehand. It must also give the same result if it is called again,
/// since the loop is repeated when a helper dies.
template <typename Body>
void in_parallel(int count, const Body& body) {
  const auto run = [](const void* given, int index, int thread) {
    (*static_cast<const Body*>(given))(index, thread);
  };
  run_shared({count, run, &body});
}

/// Makes a place for a helper, before any operation begins, and gives its number. The helper may
/// come late, or never. `has_ended` is asked when it keeps a loop waiting, and may say true only
/// once it can touch no more memory.
int add_helper(std::function<bool()> has_ended);

/// What a helper's thread runs, until `dismiss_helpers`. It sleeps while there is no work.
void help(int thread);

/// Their threads must be joined before any more are added.
void dismiss_helpers();

}  // namespace mm::model
