// One trial's pass over the keys, as tasks.
#pragma once

#include <functional>
#include <map>
#include <utility>
#include <vector>

#include "operation.hpp"
#include "sweep/plan.hpp"
#include "sweep/sums.hpp"

namespace mm {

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
