#include "model/threads.hpp"

#include <array>
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <thread>
#include <utility>

#include "checks.hpp"

namespace mm::model {
namespace {

/// A tenth of a millisecond or so. Loops come closer together than that, and waking takes longer
/// than many of them.
constexpr int kSpins = 1 << 18;

constexpr std::chrono::milliseconds kNap(20);
/// A helper that is silent for this long may yet wake and write, so its work cannot be taken over.
/// The whole model is then given up, to be loaded again. Naps are counted, and not the clock's
/// time, because a laptop may sleep.
constexpr int kMostNaps = std::chrono::seconds(10) / kNap;

/// A line of the cache each, so that threads do not slow one another.
struct alignas(128) Hand {
  std::atomic<int> busy = 0;
  /// Each thread starts on a run of the loop that is its own, which suits the prefetcher.
  std::atomic<int> next = 0;
  int end = 0;
  std::function<bool()> has_ended;
};

struct Team {
  std::atomic<int> round = 0;  ///< Rises with each loop.
  std::atomic<const SharedLoop*> open = nullptr;
  std::atomic<int> size = 1;
  std::array<Hand, kMostThreads> hands;
};

Team team;

#ifdef __wasm__

void wait_on(std::atomic<int>& word, int value, std::chrono::nanoseconds most) {
  __builtin_wasm_memory_atomic_wait32(reinterpret_cast<int*>(&word), value, most.count());
}
void sleep_while(std::atomic<int>& word, int value) { wait_on(word, value, -kNap); }
void nap_while(std::atomic<int>& word, int value) { wait_on(word, value, kNap); }
void wake(std::atomic<int>& word) {
  __builtin_wasm_memory_atomic_notify(reinterpret_cast<int*>(&word), kMostThreads);
}

#else

void sleep_while(std::atomic<int>& word, int value) { word.wait(value); }
void nap_while(std::atomic<int>& /*word*/, int /*value*/) { std::this_thread::sleep_for(kNap); }
void wake(std::atomic<int>& word) { word.notify_all(); }

#endif

bool changes_soon(const std::atomic<int>& word, int value) {
  for (int spin = 0; spin < kSpins; ++spin) {
    if (word != value) return true;
  }
  return false;
}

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
  if (changes_soon(helper.busy, 1)) return true;
  for (int naps = 0; helper.busy == 1; ++naps) {
    if (helper.has_ended()) return helper.busy.exchange(0) == 0;
    if (naps == kMostNaps) std::abort();
    nap_while(helper.busy, 1);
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
  ++team.round;
  wake(team.round);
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
  std::atomic<int>& busy = team.hands[thread].busy;
  for (int seen = team.round; thread < team.size; seen = team.round) {
    busy = 1;
    if (const SharedLoop* loop = team.open) take_turns(*loop, thread);
    busy = 0;
    wake(busy);
    if (!changes_soon(team.round, seen)) sleep_while(team.round, seen);
  }
}

void dismiss_helpers() {
  team.size = 1;
  ++team.round;
  wake(team.round);
}

}  // namespace mm::model
