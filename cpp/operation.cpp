#include "operation.hpp"

#include <algorithm>
#include <ctime>
#include <list>
#include <map>
#include <new>
#include <stdexcept>
#include <string>
#include <utility>

namespace mm {
namespace {

/// How long `advance` works before it reports.
constexpr double kSliceMilliseconds = 8;
/// Plans are estimates, so progress stops here until the last stage has ended.
constexpr double kAlmostDone = 0.999;

/// Bounds the known results that may pile up behind one slow task.
constexpr size_t kEntriesPerTask = 4;

constexpr size_t kMemoBytes = size_t{16} << 20;

struct Memos {
  struct Entry {
    std::string key;
    Message result;

    /// With the index's copy of the key, and the nodes that hold them.
    [[nodiscard]] size_t bytes() const { return result.size() + (2 * key.size()) + 100; }
  };

  std::list<Entry> by_use;  ///< The latest is last.
  std::map<std::string, std::list<Entry>::iterator> index;
  size_t bytes = 0;
};

Memos& memos() {
  static Memos all;
  return all;
}

}  // namespace

Message perform(const Message& task) {
  if (task.empty()) return {};
  decltype(&perform) call = nullptr;
  Serial::read(task, call);
  return call(task);
}

double now_in_milliseconds() {
  // std::chrono would bring the text of every system error into each module.
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (1e3 * static_cast<double>(now.tv_sec)) + (1e-6 * static_cast<double>(now.tv_nsec));
}

void Operation::then(std::function<void()> stage) {
  each(1, [stage = std::move(stage)](int /*index*/) { stage(); });
}

void Operation::each(int count, std::function<void(int)> start) {
  if (count == 0) return;
  stages_.insert(insert_before_, [count, start = std::move(start), next = 0]() mutable {
    start(next);
    return ++next == count;
  });
}

void Operation::loop(double work, std::function<Loop()> begin) {
  expect(work);
  stages_.insert(insert_before_,
                 [this, work, begin = std::move(begin), body = Loop(), share = 0.0]() mutable {
                   if (!body) body = begin();
                   const double before = std::exchange(share, body());
                   finished_ += (share - before) * work;
                   return share == 1;
                 });
}

Operation::Sent& Operation::enqueue(const Cost& cost, Message task) {
  Sent& sent = sent_.emplace_back(Sent{cost, std::move(task)});
  if (const Message* known = cost.memoised ? find_memo(sent.task) : nullptr) sent.reply = *known;
  if (cost.here) sent.reply = perform(sent.task);
  return sent;
}

void Operation::after_sent(double work, std::function<void()> take) {
  sent_.push_back({.cost = {work},
                   .reply = Message(),
                   .take = [take = std::move(take)](const Message& /*reply*/) { take(); }});
}

bool Operation::step(Status& status, size_t window) {
  // Entries that need no worker take no room in the window, or workers would stand idle.
  size_t out = 0;
  for (size_t i = 0; i < sent_.size() && out < window; ++i) {
    Sent& sent = sent_[i];
    if (sent.reply) continue;
    ++out;
    if (std::exchange(sent.given_out, true)) continue;
    status.task = oldest_ + static_cast<int>(i);
    status.slow = sent.cost.slow;
    return false;
  }
  if (!sent_.empty() && sent_.front().reply) {
    Sent sent = std::move(sent_.front());
    sent_.pop_front();
    ++oldest_;
    finished_ += sent.cost.work;
    sent.take(*sent.reply);
    if (sent.cost.memoised) memoise(sent.task, std::move(*sent.reply));
  } else if (stage_ && out < window && sent_.size() < kEntriesPerTask * window) {
    if (stage_()) stage_ = nullptr;
  } else if (!sent_.empty()) {
    status.waiting = true;
  } else if (!stages_.empty()) {
    stage_ = std::move(stages_.front());
    insert_before_ = stages_.erase(stages_.begin());
  }
  return !status.waiting && !done();
}

void Operation::abandon() {
  stages_.clear();
  stage_ = nullptr;
  sent_.clear();
  progress_ = 1;
}

Status Operation::advance(std::optional<Message> reply, int window) {
  if (reply) {
    if (sent_.empty() || sent_.front().reply) throw std::logic_error("No reply is awaited.");
    sent_.front().reply = std::move(reply);
  }
  Status status;
  try {
    const double until = now_in_milliseconds() + kSliceMilliseconds;
    for (bool more = true; more;) more = step(status, window) && now_in_milliseconds() < until;
  } catch (const std::bad_alloc&) {
    abandon();
    out_of_memory();
    throw;
  } catch (...) {
    abandon();
    throw;
  }
  const bool ended = done() && progress_ < 1;
  const double share = planned_ > 0 ? std::min(finished_ / planned_, kAlmostDone) : 0;
  status.progress = progress_ = done() ? 1 : std::max(progress_, share);
  status.published = std::exchange(published_, false) || ended;
  return status;
}

void complete(Operation& operation, int window) {
  std::deque<int> tasks;
  for (Status status; status.progress < 1;) {
    std::optional<Message> reply;
    if (status.waiting) {
      reply = perform(operation.task(tasks.front()));
      tasks.pop_front();
    }
    status = operation.advance(std::move(reply), window);
    if (status.task > 0) tasks.push_back(status.task);
  }
}

const Message* find_memo(const Message& key) {
  auto& [by_use, index, bytes] = memos();
  const auto found = index.find(key);
  if (found == index.end()) return nullptr;
  by_use.splice(by_use.end(), by_use, found->second);
  return &found->second->result;
}

void memoise(const Message& key, Message result) {
  if (find_memo(key) != nullptr) return;
  auto& [by_use, index, bytes] = memos();
  const auto entry = by_use.insert(by_use.end(), {key, std::move(result)});
  index[entry->key] = entry;
  bytes += entry->bytes();
  for (; bytes > kMemoBytes; by_use.pop_front()) {
    bytes -= by_use.front().bytes();
    index.erase(by_use.front().key);
  }
}

}  // namespace mm
