// One trial's pass over the keys. It streams tiles, so its memory does not grow with their number.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "operation.hpp"
#include "stores/gate.hpp"
#include "sweep/experiment.hpp"
#include "sweep/plan.hpp"

namespace mm {

/// What a run of keys contributes to a target, as a flat list that can travel between workers.
/// For a gated store, each query's WeightSums without its own key; for least squares, a scatter.
using Sums = std::vector<double>;

/// For each target, the sums over the keys from `first`, a multiple of kTileKeys, up to the
/// target's memories. Targets share the keys and similarities, and where they can, the weights.
std::vector<Sums> sum_keys(const Setup& setup, int trial, int first,
                           const std::vector<Target>& targets);

/// Adds the sums of the next run of keys to `total`, which starts empty.
void add_sums(const Store& store, Sums& total, const Sums& run);

/// One query's part of a gated store's sums.
WeightSums query_sums(const Sums& sums, int query);

class KeyPass {
 public:
  using Take = std::function<void(std::vector<Sums>&)>;

  /// The operation and the plan must outlive it. With `memoised`, passes share their slices' sums.
  KeyPass(Operation& operation, const Plan& plan, bool memoised);

  /// Sums a step's slice, and gives `take` the sums of all the keys of each of `targets`, which end
  /// in that slice. Steps must be sent in order, trial after trial.
  void send(int trial, const Step& step, const std::vector<Target>& targets, Take take);

 private:
  /// Targets in one lane weigh keys the same way, so the smaller ones' sums are on the way.
  using Lane = std::pair<const Store*, double>;

  /// A target without a store gets no sums.
  void sum_slice(int trial, const Step& step, const std::vector<Target>& targets, const Take& take);

  Operation& operation_;
  const Plan& plan_;
  bool memoised_;
  std::map<Lane, int> lengths_;  ///< The memories of each lane's largest target.
  std::map<Lane, Sums> closed_;  ///< Over the slices that are closed.
};

}  // namespace mm
