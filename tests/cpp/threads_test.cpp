// These run twice: with the other tests, and under the thread sanitizer.
#include "model/threads.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

#include "model/backward.hpp"
#include "tiny_model.hpp"

// The sanitizers call these, for which GCC has no header.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                         void (*)(const volatile void*));

namespace mm::model {
namespace {

struct Death {};

thread_local bool helping = false;
std::atomic<int> helpers_allocations = 0;

/// Makes `count` threads in all, of which the last `absent` never come.
class Threads {
 public:
  explicit Threads(int count, int absent = 0) : ended_(count) {
    for (int i = 1; i < count; ++i) {
      const int thread = add_helper([this, i] { return ended_[i].load(); });
      if (i < count - absent) running_.emplace_back([this, thread] { run(thread); });
    }
  }
  ~Threads() {
    dismiss_helpers();
    for (std::thread& thread : running_) thread.join();
  }

 private:
  void run(int thread) {
    helping = true;
    try {
      help(thread);
    } catch (const Death&) {
      ended_[thread] = true;
    }
    helping = false;
  }

  std::vector<std::atomic<bool>> ended_;
  std::vector<std::thread> running_;
};

/// Returns only once every thread has taken a turn. `then` is called in each helper's first.
template <typename Then>
std::vector<int> squares_by_all(int count, Then then) {
  std::vector<int> squares(count);
  std::vector<std::atomic<bool>> came(thread_count());
  in_parallel(count, [&](int index, int thread) {
    squares[index] = -1;
    const bool first = !came[thread].exchange(true);
    for (const std::atomic<bool>& other : came) {
      while (!other) std::this_thread::yield();
    }
    if (first && thread > 0) then();
    squares[index] = index * index;
  });
  return squares;
}

TEST(Threads, EachTakesItsTurnsAndEveryTurnIsTaken) {
  const Threads threads(3);
  for (int round = 0; round < 20; ++round)
    EXPECT_EQ(squares_by_all(6, [] {}), (std::vector{0, 1, 4, 9, 16, 25}));
}

TEST(Threads, ALoopIsFinishedWhenItsHelpersDieInTheMiddleOfIt) {
  const Threads threads(3);
  EXPECT_EQ(squares_by_all(6, [] { throw Death(); }), (std::vector{0, 1, 4, 9, 16, 25}));
  std::vector<int> takers(9, -1);
  in_parallel(9, [&](int index, int thread) { takers[index] = thread; });
  EXPECT_EQ(takers, std::vector(9, 0));
}

/// Every number that reading, generating and a backward pass give.
std::vector<std::vector<float>> all_numbers(const Weights& weights) {
  const std::vector<Example> examples = {{some_tokens(70), {5, 6}, 2, 9},
                                         {some_tokens(9, 2), {7}, 1, 9}};
  std::vector<Inquiry> inquiries;
  for (const Example& example : examples)
    inquiries.push_back(taped_inquiry(weights.config, example, 0));
  KvCache cache;
  const std::vector<Reply> tapes = ask_all(weights, cache, inquiries);
  std::vector<std::vector<float>> numbers = tapes[0].recorded;
  Inquiry next = {.tokens = some_tokens(71), .record = {{&find_activation("logits"), 2, 70}}};
  numbers.push_back(ask_all(weights, cache, {next})[0].recorded[0]);

  const std::vector<Write> none;
  Backward backward(weights, none, examples, 0, tapes);
  while (!backward.done()) backward.step();
  backward.add_gradient(0, {}, numbers.emplace_back(padded(weights.config.width)));
  return numbers;
}

/// Wide enough for several slices and strips, and for Strassen's method.
ModelConfig widened(ModelConfig config) {
  config.width = 48;
  config.units = 208;
  config.fine_columns = {3, 40};
  return config;
}

TEST(Threads, GiveEveryFamilyTheBitsOfOneThreadAndAllocateNothing) {
  __sanitizer_install_malloc_and_free_hooks(
      [](const volatile void*, size_t) { helpers_allocations += helping ? 1 : 0; },
      [](const volatile void*) { helpers_allocations += helping ? 1 : 0; });
  helpers_allocations = 0;
  for (const ModelConfig& config :
       {kTiny, widened(tiny_families()[0]), widened(tiny_families()[3])}) {
    const PlainModel model(config, false);
    const auto alone = all_numbers(model.weights);
    EXPECT_NE(alone.back()[0], 0);
    for (const auto& [count, absent] : {std::pair{2, 0}, {3, 0}, {3, 1}}) {
      const Threads threads(count, absent);
      EXPECT_TRUE(all_numbers(model.weights) == alone) << count << " threads";
    }
  }
  EXPECT_EQ(helpers_allocations, 0);
}

}  // namespace
}  // namespace mm::model
