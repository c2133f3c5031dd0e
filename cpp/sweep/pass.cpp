#include "sweep/pass.hpp"

#include <algorithm>

#include "memo.hpp"

namespace mm {

KeyPass::KeyPass(Operation& operation, const Plan& plan, bool memoised)
    : operation_(operation), plan_(plan), memoised_(memoised) {
  for (const Target& target : plan.targets) {
    if (!is_streamed(target, plan.setup.dim)) continue;
    int& length = lengths_[{target.store, target.sharpness}];
    length = std::max(length, target.memories);
  }
}

void KeyPass::send(int trial, const Step& step, const std::vector<Target>& targets, Take take) {
  std::vector<Target> wanted;
  for (const Target& target : targets) {
    wanted.push_back(is_streamed(target, plan_.setup.dim) ? target : Target());
  }
  for (const auto& [lane, length] : lengths_) {
    if (step.closes_slice && length > step.end)
      wanted.push_back({lane.first, step.end, lane.second});
  }
  sum_slice(trial, step, wanted,
            [this, &step, wanted, count = targets.size(), take = std::move(take)](auto& sums) {
              if (step.first == 0) closed_.clear();
              for (size_t i = 0; i < wanted.size(); ++i) {
                if (sums[i].empty()) continue;
                Sums& closed = closed_[{wanted[i].store, wanted[i].sharpness}];
                const Sums run = i < count ? std::exchange(sums[i], closed) : std::move(sums[i]);
                add_sums(*wanted[i].store, i < count ? sums[i] : closed, run);
              }
              take(sums);
            });
}

// Each target is memoised apart, so that a figure which adds or drops a store keeps the others.
void KeyPass::sum_slice(int trial, const Step& step, const std::vector<Target>& targets,
                        const Take& take) {
  const auto key_of = [this, trial, &step](const Target& target) {
    return Serial::write(&sum_keys, plan_.setup, trial, step.first, target);
  };
  const auto sums = std::make_shared<std::vector<Sums>>(targets.size());
  std::vector<Target> missing;
  std::vector<int> places(targets.size(), -1);
  for (size_t i = 0; i < targets.size(); ++i) {
    if (targets[i].store == nullptr) continue;
    if (const Message* known = memoised_ ? find_memo(key_of(targets[i])) : nullptr) {
      Serial::read(*known, (*sums)[i]);
      continue;
    }
    places[i] =
        static_cast<int>(std::find(missing.begin(), missing.end(), targets[i]) - missing.begin());
    if (std::cmp_equal(places[i], missing.size())) missing.push_back(targets[i]);
  }
  const double work = plan_.multiply_adds / static_cast<double>(plan_.steps.size());
  if (missing.empty()) return operation_.after_sent(work, [=] { take(*sums); });
  operation_.send({work, step.slow}, sum_keys, plan_.setup, trial, step.first, missing)
      .then([=, this](const std::vector<Sums>& found) {
        for (size_t i = 0; memoised_ && i < found.size(); ++i) {
          memoise(key_of(missing[i]), Serial::write(found[i]));
        }
        for (size_t i = 0; i < places.size(); ++i) {
          if (places[i] >= 0) (*sums)[i] = found[places[i]];
        }
        take(*sums);
      });
}

}  // namespace mm
