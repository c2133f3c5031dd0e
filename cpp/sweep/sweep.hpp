// Measures every store at every number of memories, in one pass over each trial's keys.
#pragma once

#include <optional>
#include <vector>

#include "operation.hpp"
#include "sweep/experiment.hpp"
#include "sweep/pass.hpp"
#include "sweep/reading.hpp"

namespace mm {

struct MeasuredCapacity {
  const Store* store = nullptr;
  /// Where the ratio first reaches 1, between two of the points. Null until it does.
  std::optional<double> capacity;
};

struct Sweep {
  /// Store by store, in the order asked. The first trial fills them in, and later ones refine them.
  std::vector<Point> points;
  std::vector<MeasuredCapacity> capacities;
  /// Every point with up to this many memories is there.
  int reached = 0;
};

/// The stages of a sweep, which may be part of a larger operation.
class SweepStages {
 public:
  /// Refuses options past a limit. A `live` sweep is for a figure: it publishes its points as they
  /// come, and memoises its sums. The operation and `into` must outlive it.
  SweepStages(Operation& operation, const SweepOptions& options, bool live, Sweep& into);

 private:
  void send_step(int trial, const Step& step);
  void end_step(int trial, const Step& step);
  void pool();
  void show_points();

  Operation& operation_;
  std::vector<const Store*> stores_;
  Plan plan_;
  bool live_;
  Sweep& sweep_;
  KeyPass pass_;
  std::vector<TargetTrials> readings_;
  std::vector<std::optional<Point>> points_;
  int pooled_trials_ = 1;
  int shown_ = 0;  ///< What `reached` was when it was last published.
};

Started<Sweep> start_sweep(const SweepOptions& options, bool live);

// What theory expects of a sweep.

struct Capacity {
  const Store* store = nullptr;
  /// Null for least squares with an inexact query or a shared value.
  std::optional<double> capacity;
  /// Null if the store has none. It takes no account of a shared value.
  std::optional<double> rule_of_thumb;
};

/// How many random unit keys each store holds before interference matches the signal.
std::vector<Capacity> expected_capacities(const SweepOptions& options);

/// The width of the article's keys.
constexpr int kUsualDim = 64;

/// Every store's at that width. The build asks once, so that a figure need not wait for them.
std::vector<Capacity> usual_capacities();

/// An entry for each number of memories, with null where there is no theory.
struct ExpectedCurve {
  const Store* store = nullptr;
  std::vector<std::optional<double>> ratios;
  std::vector<std::optional<double>> read_errors;
  /// After its rule; 0 for a store that has no use for it.
  std::vector<double> sharpness;
};

/// Memories need not be whole, so that a line can be smooth.
std::vector<ExpectedCurve> expected_curves(const SweepOptions& options);

}  // namespace mm
