// How operations order their stages and tasks, and that no result depends on the workers.
#include "operation.hpp"

#include <gtest/gtest.h>

#include <stdexcept>
#include <vector>

#include "experiments/whitened_cloud.hpp"
#include "keys/analysis/analysis.hpp"
#include "sweep/recall.hpp"
#include "sweep/sweep.hpp"

namespace mm {
namespace {

int doubled(int number) { return 2 * number; }

/// Advances until it needs a reply, and gives the tasks that it gave out on the way.
std::vector<int> tasks_until_waiting(Operation& operation, int window) {
  std::vector<int> tasks;
  for (Status status; !status.waiting && status.progress < 1;) {
    status = operation.advance({}, window);
    if (status.task > 0) tasks.push_back(status.task);
  }
  return tasks;
}

TEST(Operation, RunsNestedStagesFirstAndTakesResultsInOrder) {
  for (const int window : {1, 2, 16}) {
    Operation operation;
    std::vector<int> seen;
    operation.each(3, [&](int i) {
      operation.send({}, doubled, i).then([&](int found) {
        seen.push_back(found);
        operation.then([&seen, found] { seen.push_back(10 + found); });
      });
    });
    operation.then([&] { seen.push_back(99); });
    complete(operation, window);
    EXPECT_EQ(seen, (std::vector{0, 2, 4, 10, 12, 14, 99})) << window;
  }
}

TEST(Operation, ReportsWorkDoneOverWorkPlannedAndOneOnlyAtTheEnd) {
  Operation operation;
  int found = 0;
  operation.expect(4);
  operation.each(3, [&](int i) { operation.send({i == 0 ? 1.0 : 50}, doubled, i).into(found); });
  std::vector<double> shares;
  Status status = {.task = tasks_until_waiting(operation, 1).at(0)};
  while (status.task > 0) {
    status = operation.advance(perform(operation.task(status.task)), 1);
    shares.push_back(status.progress);
  }
  EXPECT_EQ(shares, (std::vector{0.25, 0.999, 1.0}));
}

TEST(Operation, FillsItsWindowWithTasksWhateverWaitsBetweenThem) {
  Operation operation;
  int found = 0;
  operation.each(9, [&](int i) {
    operation.send({}, doubled, i).into(found);
    operation.after_sent(0, [] {});
  });
  EXPECT_EQ(tasks_until_waiting(operation, 4).size(), 4);
}

TEST(Operation, DoesNoMoreOnceItHasThrown) {
  Operation operation;
  operation.then([] { throw std::invalid_argument("no"); });
  operation.then([] { ADD_FAILURE(); });
  EXPECT_THROW(operation.advance({}, 1), std::invalid_argument);
  EXPECT_FALSE(operation.advance({}, 1).published);
}

TEST(Memo, DropsWhatWasUsedLongestAgo) {
  for (const int key : {1, 2}) memoise(Serial::write(key), Message(6 << 20));
  EXPECT_NE(find_memo(Serial::write(1)), nullptr);
  memoise(Serial::write(3), Message(6 << 20));
  EXPECT_NE(find_memo(Serial::write(1)), nullptr);
  EXPECT_EQ(find_memo(Serial::write(2)), nullptr);
}

TEST(Sweep, SendsAQuickFirstStepAloneAndASlowOneInCompany) {
  const auto first_tasks = [](double dim) {
    const auto sweep = start_sweep(
        {.stores = {&find_store("relu")}, .dim = dim, .memories = {2e4}, .queries = dim}, false);
    return tasks_until_waiting(*sweep, 4).size();
  };
  EXPECT_EQ(first_tasks(16), 1);
  EXPECT_EQ(first_tasks(4096), 4);
}

TEST(Sweep, HasTheSameBitsOnAnyNumberOfWorkersAndFromMemos) {
  const SweepOptions options = {.stores = {&find_store("softmax"), &find_store("least-squares")},
                                .dim = 6,
                                .memories = {5000, 4, 1024, 4},
                                .queries = 3,
                                .trials = 5};
  const Message alone = Serial::write(result_of(start_sweep(options, false)).points);
  for (const int window : {1, 16}) {
    EXPECT_EQ(Serial::write(result_of(start_sweep(options, true), window).points), alone);
  }
}

TEST(Recall, HasTheRatioOfASweepAndABarInEveryColumn) {
  for (const char* name : {"relu2", "least-squares"}) {
    const Store* store = &find_store(name);
    const Recall recall = result_of(start_recall({store, 6, 5000, 1, 300}), 4);
    const SweepOptions options = {.stores = {store}, .dim = 6, .memories = {5000}, .seed = 1};
    EXPECT_EQ(recall.ratio, result_of(start_sweep(options, false)).points[0].ratio);
    ASSERT_EQ(recall.low.size(), 300);
    for (int i = 0; i < 300; ++i) EXPECT_LE(recall.low[i], recall.high[i]);
  }
}

TEST(Search, HasTheSameBitsOnAnyNumberOfWorkers) {
  FloatMatrix keys = sample_keys({.count = 1100, .dim = 5, .key_skew = 1, .seed = 2}).cast<float>();
  keys.row(7) = keys.row(3);
  keys.row(9).setZero();
  const FloatMatrix queries = keys.topRows(12);
  const auto run = [&](int window) {
    return result_of(
        start_search(given_rows(keys), given_rows(queries),
                     {{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}}, {.centre = true, .whiten = true}),
        window);
  };
  const Analysis one = run(1);
  EXPECT_EQ(one.zero_rows, 1);
  EXPECT_EQ(one.without_duplicates.value().count, 1098);
  EXPECT_EQ(one.retrieval.value().queries, 11);
  EXPECT_EQ(one.retrieval.value().confused.at(0).query, 7);
  EXPECT_EQ(Serial::write<KeyReport>(run(16)), Serial::write<KeyReport>(one));
}

}  // namespace
}  // namespace mm
