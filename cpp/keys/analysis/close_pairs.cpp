#include "keys/analysis/close_pairs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <iterator>
#include <memory>
#include <numeric>

#include "keys/similarity_kernel.hpp"
#include "keys/sketch_kernel.hpp"
#include "sampling/random.hpp"

namespace mm {
namespace {

constexpr uint32_t kDirectionStream = 0x7000'0010;
constexpr uint32_t kOrderStream = 0x7000'0011;

/// Directions are fitted to so many keys, or fewer if they are wide.
constexpr int kFittedKeys = 2048;
constexpr int kFittedWideKeys = 512;

// Each round sorts the sketches by 16 of their bits, and compares those that end up near each
// other.
constexpr int kWindow = 160;
constexpr int kMostRounds = 110;
constexpr int kSortedBits = 16;
constexpr double kScanWork = 10;
constexpr int kMostCandidates = 1 << 19;
constexpr int kCheckedAtOnce = 2048;

int fitted_keys(int count, int dim) {
  return std::min(count, dim > kFittedWideKeys ? kFittedWideKeys : kFittedKeys);
}

/// So many that they cost about what the sample of pairs does. Where they would meet half of all
/// pairs, one round meets them all.
int rounds_for(int count, int dim) {
  const int rounds = std::min(kMostRounds, (dim + 60) / 4);
  return count <= 4 * rounds * kWindow ? 1 : rounds;
}

int window_of(int count, int dim) { return rounds_for(count, dim) > 1 ? kWindow : count; }

/// Real keys lean one way, and a few directions hold most of their energy, so that plain random
/// bits would all say the same. These are centred on a `sample`, and damp its strong directions.
Directions sketch_directions(const FloatMatrix& sample, uint32_t seed) {
  const auto dim = static_cast<int>(sample.cols());
  Matrix centred = in_doubles(sample);
  const Vector mean = part_of_mean(sample, static_cast<int>(sample.rows()));
  for (int row = 0; row < centred.rows(); ++row) centred.row(row) -= mean.transpose();
  const auto [energies, vectors] = symmetric_eigen(smaller_gram(centred));
  const Matrix axes = centred.rows() > dim ? vectors : multiply(centred.transpose(), vectors);

  Random random(seed, kDirectionStream);
  Matrix drawn(sketch_words(dim) * kSketchWordBits, dim);
  std::generate_n(drawn.data(), drawn.size(), [&] { return random.normal(); });
  // Whitening with a ridge: weak directions are left alone, or their noise would part near copies.
  const double ridge = energies.sum() / static_cast<double>(energies.size());
  Matrix taken = multiply(drawn, axes);
  for (int axis = 0; axis < taken.cols(); ++axis) {
    const bool strong = energies[axis] > ridge;
    taken.col(axis) *=
        strong ? (1 - std::sqrt(ridge / energies[axis])) / axes.col(axis).squaredNorm() : 0;
  }
  drawn -= multiply(taken, axes.transpose());

  Directions directions;
  for (int row = 0; row < drawn.rows(); ++row) {
    drawn.row(row).normalize();
    directions.centres.push_back(static_cast<float>(drawn.row(row).dot(mean)));
  }
  directions.vectors = drawn.cast<float>();
  return directions;
}

class CloseSearch {
 public:
  CloseSearch(Operation& operation, const PreparedKeys& keys, uint32_t seed)
      : operation_(operation),
        keys_(keys),
        words_(sketch_words(keys.dim())),
        window_(window_of(keys.count(), keys.dim())),
        most_(std::min(kMostCandidates, 4 * keys.count())),
        // Unrelated keys differ in half their bits.
        bound_(SketchPair::pack((3 * words_ * kSketchWordBits / 8) + 1, 0, 0)),
        random_(seed, kOrderStream) {
    operation.then([this, seed] {
      // Which pairs are found must not depend on which keys the sample takes.
      operation_.send({}, shuffled_order, keys_.count(), ~seed).into(places_);
      const Slice fitted = {0, fitted_keys(keys_.count(), keys_.dim())};
      operation_.send({.slow = true}, sketch_directions, fitted.of(keys_.vectors), seed)
          .into(directions_);
    });
    const double each = words_ * kSketchWordBits * work::pair(keys.dim());
    each_slice(operation, slices({keys.count()}, each, kFittedWideKeys), [this, each](Slice part) {
      operation_
          .send(cost_of(each * part.size()), sketch_keys,
                given_rows(keys_.vectors).at(part.of(places_)), directions_)
          .then([this](const std::vector<uint64_t>& more) {
            sketches_.insert(sketches_.end(), more.begin(), more.end());
          });
    });
    for (int round = 0; round < rounds_for(keys.count(), keys.dim()); ++round) {
      operation.then([this] { sort(); });
      each_slice(operation, slices({keys.count()}, window_ * kScanWork),
                 [this](Slice part) { scan(part); });
      operation.then([this] { merge(); });
    }
  }

  /// Turns the candidates into pairs with their true similarities.
  double check(std::vector<KeyPair>& into) const {
    const size_t end = std::min(into.size() + kCheckedAtOnce, found_.size());
    while (into.size() < end) {
      const uint64_t candidate = found_[into.size()];
      const auto [query, key] = std::minmax(places_[SketchPair::first(candidate)],
                                            places_[SketchPair::second(candidate)]);
      const double similarity =
          exact_dot(&keys_.vectors(query, 0), &keys_.vectors(key, 0), keys_.dim());
      into.push_back({query, key, static_cast<float>(std::clamp(similarity, -1.0, 1.0))});
    }
    return end == found_.size() ? 1 : static_cast<double>(end) / static_cast<double>(found_.size());
  }

 private:
  /// By every fourth bit from each of four random places, interleaved.
  void sort() {
    std::array<int, 4> turns{};
    for (int& turn : turns) turn = random_.below(kSketchWordBits);
    const auto bucket = [&](int key) {
      uint64_t bits = 0;
      for (int i = 0; i < 4; ++i) {
        bits |= std::rotr(sketches_[(key * words_) + (i % words_)], turns[i]) & (0x1111 << i);
      }
      return bits;
    };
    std::vector<int> starts((1 << kSortedBits) + 1);
    for (int key = 0; key < keys_.count(); ++key) ++starts[bucket(key) + 1];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    sorted_.resize(keys_.count());
    for (int key = 0; key < keys_.count(); ++key) sorted_[starts[bucket(key)]++] = key;
  }

  void scan(Slice part) {
    const auto numbers = Slice{part.from, std::min(part.to + window_, keys_.count())}.of(sorted_);
    std::vector<uint64_t> sketches(numbers.size() * words_);
    for (uint64_t* to = sketches.data(); const int key : numbers) {
      to = std::copy_n(&sketches_[key * words_], words_, to);
    }
    const double met = std::min<double>(window_, keys_.count() - ((part.from + part.to) / 2.0));
    operation_
        .send(cost_of(part.size() * met * kScanWork), scan_sketches, sketches,
              {numbers.begin(), numbers.end()}, {part.size(), window_, bound_, most_})
        .then([this](const std::vector<uint64_t>& more) {
          fresh_.insert(fresh_.end(), more.begin(), more.end());
          if (static_cast<int>(fresh_.size()) > most_ / 8) merge();
        });
  }

  /// The bound only spares work: the closest come out the same, whenever a task learns of it.
  void merge() {
    std::sort(fresh_.begin(), fresh_.end());
    std::vector<uint64_t> both;
    std::set_union(found_.begin(), found_.end(), fresh_.begin(), fresh_.end(),
                   std::back_inserter(both));
    if (static_cast<int>(both.size()) > most_) {
      bound_ = both[most_];
      both.resize(most_);
    }
    found_ = std::move(both);
    fresh_.clear();
  }

  Operation& operation_;
  const PreparedKeys& keys_;
  int words_;
  int window_;
  int most_;
  uint64_t bound_;
  Random random_;
  std::vector<int> places_;  ///< Of the keys, in the order in which their sketches are numbered.
  Directions directions_;
  std::vector<uint64_t> sketches_;
  std::vector<int> sorted_;
  std::vector<uint64_t> found_;  ///< Ascending.
  std::vector<uint64_t> fresh_;
};

}  // namespace

double close_pairs_work(int count, int dim) {
  const int window = window_of(count, dim);
  const double met = window < count ? rounds_for(count, dim) * window : count / 2.0;
  return count * ((sketch_words(dim) * kSketchWordBits * work::pair(dim)) + (met * kScanWork));
}

void add_close_pairs(Operation& operation, const PreparedKeys& keys, uint32_t seed,
                     std::vector<KeyPair>& into) {
  const auto search = std::make_shared<CloseSearch>(operation, keys, seed);
  operation.loop(0, [search, &into] { return [search, &into] { return search->check(into); }; });
  operation.then([&into] {
    std::sort(into.begin(), into.end(), [](const KeyPair& a, const KeyPair& b) {
      return std::pair(a.key, a.query) < std::pair(b.key, b.query);
    });
  });
}

}  // namespace mm
