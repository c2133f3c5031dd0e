#include "sweep/sweep.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "theory/theory.hpp"

namespace mm {
namespace {

/// About as many single queries' ratios as one task should pool.
constexpr int kRatiosPerTask = 1 << 17;
/// Between points, progress is published each time that the keys done grow by this factor.
constexpr double kGrowthShown = 1.05;

struct Sweeping : OperationFor<Sweep> {
  Sweeping(const SweepOptions& options, bool live) : stages(*this, options, live, result) {}
  SweepStages stages;
};

ExpectedCurve expected_curve(const Experiment& experiment, const Store& store) {
  ExpectedCurve curve;
  curve.store = &store;
  const bool known = experiment.setup.has_theory();
  // A theory costs a quadrature, so it is kept while the sharpness stays.
  std::optional<Theory> theory;
  for (const double memories : experiment.memories) {
    const double sharpness = experiment.sharpness_at(store, memories);
    if (!theory || sharpness != curve.sharpness.back()) {
      theory = experiment.setup.theory(store, sharpness);
    }
    curve.sharpness.push_back(sharpness);
    curve.ratios.push_back(known ? theory->ratio(memories) : std::nullopt);
    curve.read_errors.push_back(known ? theory->read_error(memories) : std::nullopt);
  }
  return curve;
}

}  // namespace

SweepStages::SweepStages(Operation& operation, const SweepOptions& options, bool live, Sweep& into)
    : operation_(operation),
      stores_(options.stores),
      plan_(plan_sweep(options)),
      live_(live),
      sweep_(into),
      pass_(operation, plan_, live),
      points_(plan_.targets.size()) {
  for (const Target& target : plan_.targets) readings_.push_back({target, {}});
  operation.expect(plan_.multiply_adds * plan_.trials);
  // A quick first step runs alone, or its answer would queue behind the larger slices after it.
  const int alone = plan_.steps[0].slow ? 0 : 1;
  const auto steps = static_cast<int>(plan_.steps.size());
  const auto send = [this, steps](int i) { send_step(i / steps, plan_.steps[i % steps]); };
  operation.each(alone, send);
  operation.each((steps * plan_.trials) - alone, [=](int i) { send(i + alone); });
}

void SweepStages::send_step(int trial, const Step& step) {
  std::vector<Target> targets;
  for (const int place : step.targets) targets.push_back(plan_.targets[place]);
  pass_.send(trial, step, targets, [=, this, &step](std::vector<Sums>& sums) {
    if (targets.empty())
      return operation_.after_sent(0, [=, this, &step] { end_step(trial, step); });
    std::vector<SummedTarget> summed;
    for (size_t i = 0; i < targets.size(); ++i) summed.push_back({targets[i], std::move(sums[i])});
    operation_.send({.slow = step.slow}, read_targets, plan_.setup, trial, summed)
        .then([this, trial, &step](std::vector<TargetReading>& read) {
          for (size_t i = 0; i < read.size(); ++i) {
            readings_[step.targets[i]].readings.push_back(std::move(read[i].reading));
            if (trial == 0) points_[step.targets[i]] = read[i].point;
          }
          end_step(trial, step);
        });
  });
}

void SweepStages::end_step(int trial, const Step& step) {
  if (trial == 0) {
    sweep_.reached = step.closes_slice ? step.end : plan_.targets[step.targets.back()].memories;
    if (!step.targets.empty() || sweep_.reached >= kGrowthShown * shown_) show_points();
    return;
  }
  // The median makes each pooling start from the first trial, so it is done ever more rarely.
  const bool due = trial + 1 == plan_.trials || (live_ && trial + 1 == 4 * pooled_trials_);
  if (!due || &step != &plan_.steps.back()) return;
  pooled_trials_ = trial + 1;
  pool();
}

void SweepStages::pool() {
  const int ratios = std::max(plan_.setup.queries, 64) * pooled_trials_;
  const int size = (kRatiosPerTask + ratios - 1) / ratios;
  const auto count = static_cast<int>(readings_.size());
  for (int first = 0; first < count; first += size) {
    const auto from = readings_.begin() + first;
    operation_.send({}, pool_trials, plan_.setup, {from, from + std::min(size, count - first)})
        .then([this, first](const std::vector<Point>& pooled) {
          std::copy(pooled.begin(), pooled.end(), points_.begin() + first);
        });
  }
  operation_.after_sent(0, [this] { show_points(); });
}

void SweepStages::show_points() {
  sweep_.points.clear();
  for (const std::optional<Point>& point : points_) {
    if (point) sweep_.points.push_back(*point);
  }
  sweep_.capacities.clear();
  for (const Store* store : stores_) {
    std::multimap<int, const Point*> ascending;
    for (const Point& point : sweep_.points) {
      if (point.store == store) ascending.emplace(point.memories, &point);
    }
    std::vector<double> memories;
    std::vector<double> ratios;
    for (const auto& [count, point] : ascending) {
      memories.push_back(count);
      ratios.push_back(point->ratio);
    }
    sweep_.capacities.push_back({store, first_crossing(memories, ratios)});
  }
  shown_ = sweep_.reached;
  if (live_) operation_.publish();
}

Started<Sweep> start_sweep(const SweepOptions& options, bool live) {
  return std::make_shared<Sweeping>(options, live);
}

std::vector<Capacity> expected_capacities(const SweepOptions& options) {
  const Experiment experiment(options);
  std::vector<Capacity> capacities;
  for (const Store* store : experiment.stores) {
    const Theory theory = experiment.setup.theory(*store, experiment.sharpness);
    capacities.push_back({store, theory.capacity(), theory.rule_of_thumb()});
  }
  return capacities;
}

std::vector<Capacity> usual_capacities() {
  SweepOptions options;
  options.dim = kUsualDim;
  for (const Store& store : all_stores()) options.stores.push_back(&store);
  return expected_capacities(options);
}

std::vector<ExpectedCurve> expected_curves(const SweepOptions& options) {
  const Experiment experiment(options);
  std::vector<ExpectedCurve> curves;
  for (const Store* store : experiment.stores) {
    curves.push_back(expected_curve(experiment, *store));
  }
  return curves;
}

}  // namespace mm
