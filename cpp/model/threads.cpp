#include "model/threads.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

#include "checks.hpp"

namespace mm::model {
namespace {

/// A tenth of a millisecond or so. Loops come closer together than that, and waking takes longer
/// than many of them.
constexpr int kSpins = 1 << 18;

constexpr std::chrono::nanoseconds kForEver(-1);
constexpr std::chrono::milliseconds kNap(20);
/// A helper that is silent for this long may yet wake and write, so its work cannot be taken over.
/// The whole model is then given up, to be loaded again. Naps are counted, and not the clock's
/// time, because a laptop may sleep.
constexpr int kMostNaps = std::chrono::seconds(5) / kNap;

/// A number that threads can wait on.
class Signal {
 public:
  [[nodiscard]] int get() const { return value_; }

  void set(int value) {
    value_ = value;
    // Waking takes a lock, and would cost more than a small loop.
    if (sleepers_ == 0) return;
#ifdef __wasm__
    __builtin_wasm_memory_atomic_notify(reinterpret_cast<int*>(&value_), kMostThreads);
#else
    value_.notify_all();
#endif
  }

  /// Gives false if it is still `value` after `most`, which may be `kForEver`.
  bool changes_from(int value, std::chrono::nanoseconds most) {
    for (int spin = 0; spin < kSpins; ++spin) {
      if (value_ != value) return true;
    }
    ++sleepers_;
#ifdef __wasm__
    __builtin_wasm_memory_atomic_wait32(reinterpret_cast<int*>(&value_), value, most.count());
#else
    most == kForEver ? value_.wait(value) : std::this_thread::sleep_for(most);
#endif
    --sleepers_;
    return value_ != value;
  }

 private:
  std::atomic<int> value_ = 0;
  std::atomic<int> sleepers_ = 0;
};

/// What one thread writes often has a line of the cache to itself.
constexpr int kApart = 128;

struct Hand {
  alignas(kApart) Signal busy;
  /// Each thread starts on a run of the loop that is its own, which suits the prefetcher.
  alignas(kApart) std::atomic<int> next = 0;
  int end = 0;
  std::function<bool()> has_ended;
};

struct Team {
  Signal round;  ///< Changes with each loop.
  std::atomic<const SharedLoop*> open = nullptr;
  std::atomic<int> size = 1;
  std::array<Hand, kMostThreads> hands;

  void call() { round.set(static_cast<int>(round.get() + 1U)); }
};

Team team;

void take_turns(const SharedLoop& loop, int thread) {
  const int size = team.size;
  for (int i = 0; i < size; ++i) {
    Hand& owner = team.hands[(thread + i) % size];
    for (int index = owner.next++; index < owner.end; index = owner.next++)
      loop.run(loop.body, index, thread);
  }
}

/// Gives false if the helper died at its work.
bool finishes(Hand& helper) {
  for (int naps = 0; !helper.busy.changes_from(1, kNap); ++naps) {
    if (naps == kMostNaps) __builtin_trap();
    if (!helper.has_ended()) continue;
    helper.busy.set(0);
    return false;
  }
  return true;
}

bool finishes_together(const SharedLoop& loop) {
  const int size = team.size;
  for (int thread = 0; thread < size; ++thread) {
    team.hands[thread].next = loop.count * thread / size;
    team.hands[thread].end = loop.count * (thread + 1) / size;
  }
  team.open = &loop;
  team.call();
  take_turns(loop, 0);
  // A helper marks itself busy before it looks for the loop, so none can join unseen after this.
  team.open = nullptr;
  bool whole = true;
  for (int thread = 1; thread < size; ++thread) whole = finishes(team.hands[thread]) && whole;
  return whole;
}

}  // namespace

int thread_count() { return team.size; }

void run_shared(const SharedLoop& loop) {
  if (team.size > 1 && loop.count > 1 && finishes_together(loop)) return;
  for (int index = 0; index < loop.count; ++index) loop.run(loop.body, index, 0);
}

int add_helper(std::function<bool()> has_ended) {
  check_whole("threads", team.size + 1, 1, kMostThreads);
  team.hands[team.size].has_ended = std::move(has_ended);
  return team.size++;
}

void help(int thread) {
  Signal& busy = team.hands[thread].busy;
  for (int seen = team.round.get(); thread < team.size; seen = team.round.get()) {
    busy.set(1);
    if (const SharedLoop* loop = team.open) take_turns(*loop, thread);
    busy.set(0);
    team.round.changes_from(seen, kForEver);
  }
}

void dismiss_helpers() {
  team.size = 1;
  team.call();
}

}  // namespace mm::model
