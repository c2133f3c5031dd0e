#include "accuracy/measure.hpp"

#include <algorithm>
#include <optional>

#include "sweep/sweep.hpp"

namespace mm {
namespace {

class Measuring : public OperationFor<std::vector<ScoredPoint>> {
 public:
  explicit Measuring(const MeasureOptions& options)
      : plan_(plan_evaluations(options.stores, options.sweep, options.decoding)),
        tallies_(plan_.evaluations.size()) {
    SweepOptions plain = options.sweep;
    plain.stores.clear();
    for (const Scheme* scheme : options.stores) {
      if (options.ratios && scheme->rule == nullptr) plain.stores.push_back(scheme->store);
    }
    if (!plain.stores.empty()) sweep_stages_.emplace(*this, plain, false, sweep_);
    for (const PlannedEvaluation& planned : plan_.evaluations) expect(planned.multiply_adds);
    then([this] { list_points(); });
    each(static_cast<int>(tallies_.size()) * plan_.trials,
         [this](int i) { send_trial(i / plan_.trials, i % plan_.trials); });
  }

 private:
  /// The batches of one evaluation, trial by trial.
  struct BatchResults {
    std::vector<BatchResult> results;
    size_t finished = 0;
  };

  void list_points() {
    for (size_t next = 0; const PlannedEvaluation& planned : plan_.evaluations) {
      const Evaluation& evaluation = planned.evaluation;
      const bool swept = sweep_stages_ && evaluation.scheme->rule == nullptr;
      const Point bare = {evaluation.scheme->store, evaluation.memories, 0, 0, {}, {}};
      result.push_back({swept ? sweep_.points[next++] : bare, {}, evaluation.scheme});
    }
  }

  void send_trial(int place, int trial) {
    const PlannedEvaluation& planned = plan_.evaluations[place];
    if (planned.batches == 0) return;
    tallies_[place].results.resize(planned.batches * plan_.trials);
    if (!planned.evaluation.scheme->store->gated()) return solve(place, trial);
    for (int batch = 0; batch < planned.batches; ++batch) send_batch(place, trial, batch, {}, {});
  }

  /// Least squares' weights depend on all the keys, so it needs a pass over them first.
  void solve(int place, int trial) {
    const Evaluation& evaluation = plan_.evaluations[place].evaluation;
    const auto sums_plan =
        std::make_shared<Plan>(plan_sweep({.stores = {evaluation.scheme->store},
                                           .dim = 1.0 * evaluation.setup.dim,
                                           .memories = {1.0 * evaluation.memories},
                                           .queries = 1.0 * evaluation.setup.queries}));
    sums_plan->setup = evaluation.setup;
    if (trial == 0) expect(sums_plan->multiply_adds * plan_.trials);
    const auto pass = std::make_shared<KeyPass>(*this, *sums_plan, false);
    for (const Step& step : sums_plan->steps) {
      const std::vector<Target> ending(step.targets.size(), sums_plan->targets[0]);
      // Capturing the pass and its plan keeps them alive until the last step.
      pass->send(
          trial, step, ending, [=, this, &step, held = std::pair(pass, sums_plan)](auto& sums) {
            if (ending.empty()) return;
            send({.slow = step.slow}, least_squares_probes, evaluation, trial, sums[0])
                .then([=, this](const FloatMatrix& probes) {
                  for (int first = 0; first < probes.rows(); first += kBatchQueries) {
                    const auto count = std::min<Eigen::Index>(kBatchQueries, probes.rows() - first);
                    send_batch(place, trial, first / kBatchQueries, probes.middleRows(first, count),
                               {});
                  }
                });
          });
    }
  }

  void send_batch(int place, int trial, int batch, const std::optional<FloatMatrix>& solved,
                  const BatchStep& from) {
    const PlannedEvaluation& planned = plan_.evaluations[place];
    send({}, advance_batch, planned.evaluation, trial, batch, solved, from.state)
        .then([=, this, &planned, done = from.progress](BatchStep& next) {
          BatchResults& tally = tallies_[place];
          count_done((next.progress - done) * planned.multiply_adds /
                     (planned.batches * plan_.trials));
          if (!next.result) return send_batch(place, trial, batch, {}, next);
          tally.results[(trial * planned.batches) + batch] = std::move(*next.result);
          if (++tally.finished == tally.results.size()) summarise(place);
        });
  }

  void summarise(int place) {
    send({}, summarise_evaluation, plan_.evaluations[place].evaluation,
         std::exchange(tallies_[place], {}).results)
        .then([&point = result[place]](const EvaluationResult& summary) {
          point = {summary.point.value_or(point), summary.decoded, point.scheme};
        });
  }

  EvaluationPlan plan_;
  std::vector<BatchResults> tallies_;
  Sweep sweep_;
  std::optional<SweepStages> sweep_stages_;
};

}  // namespace

Started<std::vector<ScoredPoint>> start_measure(const MeasureOptions& options) {
  return std::make_shared<Measuring>(options);
}

}  // namespace mm
