// A long piece of work that plans itself, and can be advanced a few milliseconds at a time.
//
// An operation is a list of stages. A stage may send tasks, which are calls of pure functions that
// any worker can perform. Their results are taken in the order sent, so the outcome has the same
// bits however many workers there are. A stage ends when all its results have been taken.
#pragma once

#include <deque>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>

#include "serial.hpp"

namespace mm {

/// Does a few milliseconds' work, and gives the share that is done. It ends with 1.
using Loop = std::function<double()>;

struct Cost {
  double work = 0;        ///< What it adds to the progress, in the units given to `expect`.
  bool slow = false;      ///< Too long to wait for when the operation is cancelled.
  bool memoised = false;  ///< Whether the same task is likely to come again.
  bool here = false;      ///< Quicker to do on the calling thread than to copy to a worker.
};

/// What the host is to do next.
struct Status {
  double progress = 0;  ///< Work done over work planned. It never falls, and ends at 1.
  int task = 0;         ///< The number of one to perform, or 0.
  bool slow = false;
  bool waiting = false;    ///< It needs the result of the oldest task that it gave out.
  bool published = false;  ///< The result has grown, or is complete.
};

/// An empty task has an empty result.
Message perform(const Message& task);

/// On a steady clock.
double now_in_milliseconds();

class Operation {
  struct Sent {
    Cost cost;
    Message task = {};
    bool given_out = false;
    std::optional<Message> reply = {};
    std::function<void(const Message&)> take = {};
  };

 public:
  /// The result of a task that has been sent. It must be given its `then` or `into` at once.
  template <typename Result>
  struct Awaited {
    Sent& sent;

    [[nodiscard]] bool known() const { return sent.reply.has_value(); }

    /// `take` may send more tasks.
    template <typename Take>
    void then(Take take) const {
      sent.take = [take = std::move(take)](const Message& reply) {
        Result result{};
        Serial::read(reply, result);
        take(result);
      };
    }
    void into(Result& place) const {
      then([&place](Result& result) { place = std::move(result); });
    }
  };

  Operation() = default;
  Operation(const Operation&) = delete;
  Operation& operator=(const Operation&) = delete;
  virtual ~Operation() = default;

  /// `reply` answers `Status::waiting`. At most `window` tasks are out at a time. An operation that
  /// has thrown or ended does no more.
  Status advance(std::optional<Message> reply, int window);
  /// A task stays here until it is answered, so that another worker can repeat it.
  [[nodiscard]] const Message& task(int number) const { return sent_.at(number - oldest_).task; }

  // Each of these three adds a stage. Stages that are added while one runs come straight after it.

  void then(std::function<void()> stage);
  /// Calls `start` for 0 to `count` − 1, whenever there is room for more tasks.
  void each(int count, std::function<void(int)> start);
  /// Work that is done here, and not by tasks. `begin` is called when its turn comes.
  void loop(double work, std::function<Loop()> begin);

  template <typename Result, typename... Parameters>
  Awaited<Result> send(const Cost& cost, Result (*function)(Parameters...),
                       const std::remove_cvref_t<Parameters>&... arguments) {
    return {enqueue(cost, Serial::write(&call<Result, Parameters...>, function, arguments...))};
  }
  /// Calls `take` once every result that is awaited now has been taken.
  void after_sent(double work, std::function<void()> take);

  /// Adds to the work that is planned. Tasks do not, since most are made late.
  void expect(double work) { planned_ += work; }
  /// For work whose size was not known when its task was sent.
  void count_done(double work) { finished_ += work; }
  /// Says that the result so far is worth showing.
  void publish() { published_ = true; }

 protected:
  /// May free what it can, and throw an error that says more.
  virtual void out_of_memory() {}

 private:
  /// Gives whether it has started all its work.
  using Stage = std::function<bool()>;

  template <typename Result, typename... Parameters>
  static Message call(const Message& task) {
    decltype(&perform) self = nullptr;
    Result (*function)(Parameters...) = nullptr;
    std::tuple<std::remove_cvref_t<Parameters>...> held;
    const auto read_and_call = [&](auto&... arguments) {
      Serial::read(task, self, function, arguments...);
      return function(std::move(arguments)...);
    };
    return Serial::write(std::apply(read_and_call, held));
  }

  Sent& enqueue(const Cost& cost, Message task);
  /// Gives false once the host has something to do.
  bool step(Status& status, size_t window);
  void abandon();
  [[nodiscard]] bool done() const { return !stage_ && sent_.empty() && stages_.empty(); }

  std::list<Stage> stages_;
  std::list<Stage>::iterator insert_before_ = stages_.end();
  Stage stage_;
  std::deque<Sent> sent_;
  int oldest_ = 1;  ///< The number of the first in `sent_`.
  double planned_ = 0;
  double finished_ = 0;
  double progress_ = 0;
  bool published_ = false;
};

template <typename Result>
struct OperationFor : Operation {
  Result result{};
};

template <typename Result>
using Started = std::shared_ptr<OperationFor<Result>>;

/// Runs an operation to its end on this thread.
void complete(Operation& operation, int window = 1);

template <typename Result>
Result result_of(const Started<Result>& operation, int window = 1) {
  complete(*operation, window);
  return std::move(operation->result);
}

// Results of recent tasks, so that dragging a slider does only the work that is new.

/// Null if the key is unknown. The result is good until the next `memoise`.
const Message* find_memo(const Message& key);

/// All results share 16 MB, and the one used longest ago goes first. Only one thread may call it.
void memoise(const Message& key, Message result);

}  // namespace mm
