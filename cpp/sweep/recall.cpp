#include "sweep/recall.hpp"

#include <algorithm>
#include <cmath>

#include "limits.hpp"
#include "sweep/pass.hpp"

namespace mm {
namespace {

constexpr Limit kColumnsLimit = {"columns", 1, 4096};
/// The least time between partial answers, so that a mostly memoised one appears all at once.
constexpr double kReportMilliseconds = 25;

class Recalling : public OperationFor<Recall> {
 public:
  explicit Recalling(const RecallOptions& options)
      : plan_(plan_sweep({.stores = {options.store},
                          .dim = options.dim,
                          .memories = {options.memories},
                          .seed = options.seed,
                          .sharpness = options.sharpness})),
        whole_(plan_.targets[0]),
        pass_(*this, plan_, true) {
    result.columns = std::min(whole_.memories, kColumnsLimit.whole(options.columns));
    expect(plan_.multiply_adds);
    then([this] { send_step(plan_.steps[0]); });
    each(static_cast<int>(plan_.steps.size()) - 1,
         [this](int i) { send_step(plan_.steps[i + 1]); });
  }

 private:
  /// The weights of the memories so far.
  struct Bars {
    std::vector<float> low, high;
    double magnitude = 1;
  };

  void send_step(const Step& step) {
    const Target target = {whole_.store, step.end, whole_.sharpness};
    // A gate weighs each key by itself, so its ranges serve any number of memories.
    if (target.store->gated()) send_ranges(target, step, {}, gated_bars_);
    pass_.send(0, step, {target}, [this, target, &step](std::vector<Sums>& sums) {
      const bool due = now_in_milliseconds() - reported_at_ >= kReportMilliseconds;
      const bool affordable = target.store->gated() || target.memories >= 4 * reported_;
      if (target.memories < whole_.memories && !(due && affordable)) return;
      reported_at_ = now_in_milliseconds();
      reported_ = target.memories;
      if (target.store->gated()) return report(target, sums[0], gated_bars_, step.slow);
      if (sums[0].empty()) return second_pass(target, {}, {}, step.slow);
      send({.slow = step.slow}, recall_direction, plan_.setup, sums[0])
          .then([this, target, &step, scatter = sums[0]](const Vector& direction) {
            second_pass(target, scatter, direction, step.slow);
          });
    });
  }

  /// Least squares' weights depend on all the keys.
  void second_pass(const Target& target, const Sums& sums, const Vector& direction, bool slow) {
    const auto bars = std::make_shared<Bars>();
    for (const Step& step : plan_.steps) {
      if (step.end <= target.memories) send_ranges(target, step, direction, *bars);
    }
    after_sent(0, [=, this] { report(target, sums, *bars, slow); });
  }

  void send_ranges(const Target& target, const Step& step, const Vector& direction, Bars& bars) {
    send({.slow = step.slow, .memoised = true}, recall_ranges, plan_.setup, target, step.first,
         step.end, direction)
        .then([this, &bars](const WeightRanges& ranges) {
          bars.magnitude += ranges.magnitude;
          for (size_t i = 0; i < ranges.low.size(); ++i) {
            // A block goes to the column in which it starts.
            const int64_t start = ranges.first + (static_cast<int>(i) * ranges.block);
            const auto columns = static_cast<size_t>(start * result.columns / whole_.memories) + 1;
            if (columns > bars.low.size()) {
              bars.low.resize(columns, INFINITY);
              bars.high.resize(columns, -INFINITY);
            }
            bars.low.back() = std::min(bars.low.back(), ranges.low[i]);
            bars.high.back() = std::max(bars.high.back(), ranges.high[i]);
          }
        });
  }

  void report(const Target& target, const Sums& sums, const Bars& bars, bool slow) {
    send({.slow = slow}, summarise_recall, plan_.setup, target, sums, bars.magnitude)
        .then([this, target, bars](const RecallSummary& summary) {
          result = {summary, target.memories, result.columns, bars.low, bars.high};
          publish();
        });
  }

  Plan plan_;
  Target whole_;
  KeyPass pass_;
  Bars gated_bars_;
  double reported_at_ = now_in_milliseconds();
  int reported_ = 0;
};

}  // namespace

Started<Recall> start_recall(const RecallOptions& options) {
  return std::make_shared<Recalling>(options);
}

}  // namespace mm
