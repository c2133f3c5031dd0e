#include "sweep/pass.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include "operation.hpp"
#include "sweep/kernel.hpp"

namespace mm {
namespace {

constexpr size_t kNumbersPerQuery = 3;

size_t sums_size(const Setup& setup, const Store& store) {
  return store.gated() ? kNumbersPerQuery * setup.queries : scatter_size(setup.dim);
}

void add_to_query(Sums& sums, int query, const WeightSums& more) {
  WeightSums total = query_sums(sums, query);
  total += more;
  double* numbers = &sums[kNumbersPerQuery * query];
  numbers[0] = total.log_scale;
  numbers[1] = total.sum;
  numbers[2] = total.squares;
}

/// Some keys of the current tile, to be added to one target's sums.
struct Tally {
  const Target* target;
  int count;
  Sums* sums;
};

/// For each target, the largest one that weighs keys the same way. Only that leader keeps running
/// sums; the others copy them on reaching their last tile.
std::vector<size_t> find_leaders(const std::vector<Target>& targets) {
  std::vector<size_t> leaders(targets.size());
  for (size_t i = 0; i < targets.size(); ++i) {
    leaders[i] = i;
    for (size_t j = 0; j < targets.size(); ++j) {
      if (targets[j].store == targets[i].store && targets[j].sharpness == targets[i].sharpness &&
          targets[j].memories >= targets[leaders[i]].memories) {
        leaders[i] = j;
      }
    }
  }
  return leaders;
}

/// `own` is the place of the query's own key, which may lie outside the tile.
WeightSums sum_other_keys(const Tally& tally, const float* similarities, int own) {
  const auto sum = tally.target->store->gate.sum;
  const double sharpness = tally.target->sharpness;
  if (own < 0 || own >= tally.count) {
    return sum(similarities, tally.count, sharpness);
  }
  WeightSums sums = sum(similarities, own, sharpness);
  sums += sum(similarities + own + 1, tally.count - own - 1, sharpness);
  return sums;
}

void add_gated_tile(const PackedKeys& tile, int tile_first, int count, const QuantisedRows& queries,
                    const std::vector<Tally>& tallies) {
  // Few enough that their similarities are still in the cache when the gates read them.
  constexpr int kAtOnce = 16;
  alignas(Float4) std::array<float, size_t{kAtOnce} * kTileKeys> similarities;
  for (int query = 0, left = queries.numbers.count(); left > 0; ++query, --left) {
    float* const row = &similarities[static_cast<size_t>(query % kAtOnce) * kTileKeys];
    if (query % kAtOnce == 0)
      tile.compare(queries.from(query, std::min(left, kAtOnce)), count, row, kTileKeys);
    for (const Tally& tally : tallies)
      add_to_query(*tally.sums, query, sum_other_keys(tally, row, query - tile_first));
  }
}

}  // namespace

WeightSums query_sums(const Sums& sums, int query) {
  const double* numbers = &sums[kNumbersPerQuery * query];
  return {numbers[0], numbers[1], numbers[2]};
}

std::vector<Sums> sum_keys(const Setup& setup, int trial, int first,
                           const std::vector<Target>& targets) {
  std::vector<Sums> sums;
  int end = first;
  int gated_queries = 0;
  for (const Target& target : targets) {
    sums.emplace_back(sums_size(setup, *target.store));
    end = std::max(end, target.memories);
    gated_queries = target.store->gated() ? setup.queries : gated_queries;
  }
  const std::vector<size_t> leaders = find_leaders(targets);
  const QuantisedRows queries =
      packed_queries(setup.keys(trial), gated_queries, setup.query_similarity);
  KeyTiles tiles(setup.keys(trial));
  ScatterKernel scatter(setup.dim);
  std::vector<Tally> gated;
  std::vector<Tally> scattered;

  for (int tile_first = first; tile_first < end; tile_first += kTileKeys) {
    gated.clear();
    scattered.clear();
    for (size_t i = 0; i < targets.size(); ++i) {
      const int left = targets[i].memories - tile_first;
      if (left > 0 && (leaders[i] == i || left <= kTileKeys)) {
        sums[i] = sums[leaders[i]];
        (targets[i].store->gated() ? gated : scattered)
            .push_back({&targets[i], std::min(left, kTileKeys), &sums[i]});
      }
    }
    const int count = std::min(end - tile_first, kTileKeys);
    tiles.draw(tile_first / kTileKeys, count);
    add_gated_tile(tiles.packed(), tile_first, count, queries, gated);
    for (const Tally& tally : scattered) {
      scatter.add(tiles, tally.count, tally.sums->data());
    }
  }
  return sums;
}

void add_sums(const Store& store, Sums& total, const Sums& run) {
  total.resize(run.size());
  if (store.gated()) {
    for (int query = 0; kNumbersPerQuery * query < run.size(); ++query) {
      add_to_query(total, query, query_sums(run, query));
    }
  } else {
    for (size_t i = 0; i < run.size(); ++i) total[i] += run[i];
  }
}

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
