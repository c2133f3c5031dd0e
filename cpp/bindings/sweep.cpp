#include <vector>

#include "bindings/experiment_args.hpp"
#include "bindings/plain.hpp"
#include "sweep/plan.hpp"
#include "sweep/reading.hpp"
#include "sweep/sums.hpp"

namespace mm {
namespace {

Plain bind_plan_sweep(const Args& args) {
  const Experiment experiment = experiment_from(args);
  const Plan plan = plan_experiment(experiment);
  std::vector<Plain> targets;
  targets.reserve(plan.targets.size());
  for (const Target& target : plan.targets) {
    targets.push_back(Plain()
                          .set("store", target.store->name)
                          .set("memories", target.memories)
                          .set("sharpness", target.sharpness)
                          .set("gated", target.store->gated())
                          .set("streamed", is_streamed(target, plan.setup.dim)));
  }
  std::vector<Plain> steps;
  steps.reserve(plan.steps.size());
  for (const Step& step : plan.steps) {
    steps.push_back(Plain()
                        .set("first", step.first)
                        .set("end", step.end)
                        .set("targets", step.targets)
                        .set("closesSlice", step.closes_slice)
                        .set("slow", step.slow));
  }
  return Plain()
      .set("setup", plain_setup(plan.setup))
      .set("trials", experiment.trials)
      .set("targets", targets)
      .set("steps", steps);
}

Plain bind_sum_keys(const Args& args) {
  std::vector<Target> targets;
  for (const Args& target : args.objects("targets")) {
    targets.push_back(target_from(target));
  }
  std::vector<Plain> runs;
  for (const Sums& sums : sum_keys(setup_from(args.object("setup")), args.integer("trial"),
                                   args.integer("first"), targets)) {
    runs.push_back(Plain().set("sums", sums));
  }
  return Plain().set("runs", runs);
}

Plain bind_merge_sums(const Args& args) {
  return Plain().set("sums", merge_sums(setup_from(args.object("setup")),
                                        find_store(args.text("store")), args.doubles("sums")));
}

Plain bind_read_targets(const Args& args) {
  const Setup setup = setup_from(args.object("setup"));
  std::vector<Plain> readings;
  for (const Args& fields : args.objects("targets")) {
    const Target target = target_from(fields);
    const Reading reading =
        read_target(setup, args.integer("trial"), target, fields.doubles("sums"));
    readings.push_back(Plain()
                           .set("logSignal", reading.log_signal)
                           .set("logInterference", reading.log_interference)
                           .set("readError", reading.read_error)
                           .set("ratios", reading.ratios));
    if (args.flag("points")) {
      readings.back().set("point", plain_point(target, pool_readings(setup, target, {reading})));
    }
  }
  return Plain().set("readings", readings);
}

Plain bind_pool_readings(const Args& args) {
  const Setup setup = setup_from(args.object("setup"));
  std::vector<Plain> points;
  for (const Args& fields : args.objects("targets")) {
    const Target target = target_from(fields);
    std::vector<Reading> readings;
    for (const Args& reading : fields.objects("readings")) {
      readings.push_back({reading.number("logSignal"), reading.number("logInterference"),
                          reading.number("readError"), reading.doubles("ratios")});
    }
    points.push_back(plain_point(target, pool_readings(setup, target, readings)));
  }
  return Plain().set("points", points);
}

Plain bind_first_crossings(const Args& args) {
  std::vector<Plain> capacities;
  for (const Args& curve : args.objects("curves")) {
    capacities.push_back(
        Plain()
            .set("store", curve.text("store"))
            .set("capacity", first_crossing(curve.doubles("memories"), curve.doubles("ratios"))));
  }
  return Plain().set("capacities", capacities);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sweep) {
  expose<bind_plan_sweep>("planSweep");
  expose<bind_sum_keys>("sumKeys");
  expose<bind_merge_sums>("mergeSums");
  expose<bind_read_targets>("readTargets");
  expose<bind_pool_readings>("poolReadings");
  expose<bind_first_crossings>("firstCrossings");
}

}  // namespace mm
