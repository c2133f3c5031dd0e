#include "sampling/keys.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "sampling/random.hpp"

namespace mm {
namespace {

// A trial's number is added to these.
constexpr uint32_t kKeyStreams = 0x80000000;
constexpr uint32_t kRedrawStreams = 0xa0000000;
constexpr uint32_t kQueryStreams = 0xc0000000;

/// Vectors drawn at a time, which stay in the cache until they are laid out.
constexpr int kPairsAtOnce = 128;

}  // namespace

KeyTiles::KeyTiles(const KeySource& source)
    : source_(source),
      round_(kTileKeys, source.dim),
      skewed_(source.skew > 0 ? kTileKeys : 0, source.dim),
      drawn_(static_cast<size_t>(2 * std::max(1, kPairsAtOnce / 2 / round_.pairs())) *
             round_.pairs()) {
  for (int i = 1; source.skew > 0 && i <= 2 * round_.pairs(); ++i) {
    skew_.push_back(static_cast<float>(std::pow(i, -source.skew / 2)));
  }
}

void KeyTiles::draw(int tile, int count) {
  const int pairs = round_.pairs();
  const int groups = groups_of(count);
  // Even a key of nothing but the largest draws is no longer than kPackedLength.
  const auto spread =
      static_cast<float>(kPackedLength / (NormalLanes::kLargestRadius * std::sqrt(pairs)));
  NormalLanes lanes(Random(source_.seed, kKeyStreams + source_.trial, tile));
  const int at_once = static_cast<int>(drawn_.size()) / pairs;
  for (int group = 0; group < groups; ++group) {
    if (group % at_once == 0)
      lanes.fill(drawn_.data(), std::min(at_once, groups - group) * pairs, spread);
    Int4* const drawn = &drawn_[static_cast<size_t>(group % at_once) * pairs];
    if (round_.set_group(group, drawn)) continue;
    // In two dimensions about one key in 10⁸ rounds to zero. Its group is drawn again.
    const int first_key = (tile * kTileKeys) + (group * kLanes);
    NormalLanes again(Random(source_.seed, kRedrawStreams + source_.trial, first_key));
    while (!round_.set_group(group, drawn)) again.fill(drawn, pairs, spread);
  }
  if (!skew_.empty()) pack_skewed(groups);
}

void KeyTiles::pack_skewed(int groups) {
  constexpr auto kLength = static_cast<float>(kPackedLength);
  std::vector<Float4> unit(skew_.size());
  for (int group = 0; group < groups; ++group) {
    unpack(group, unit.data(), 1);
    for (size_t i = 0; i < unit.size(); i += 2) {
      drawn_[i / 2] = pack_pair(unit[i] * kLength, unit[i + 1] * kLength);
    }
    skewed_.set_group(group, drawn_.data());
  }
}

void KeyTiles::unpack(int group, Float4* coordinates, int stride) const {
  const ptrdiff_t width = ptrdiff_t{2} * round_.pairs();
  Float4 scales = round_.scales(group);
  for (ptrdiff_t i = 0; i < width; i += 2) {
    const Int4 pair = round_.pair(group, static_cast<int>(i / 2));
    coordinates[i * stride] = even_coordinates(pair) * scales;
    coordinates[(i + 1) * stride] = odd_coordinates(pair) * scales;
  }
  if (skew_.empty()) {
    return;
  }
  Float4 squares{};
  for (ptrdiff_t i = 0; i < width; ++i) {
    coordinates[i * stride] *= skew_[i];
    squares += coordinates[i * stride] * coordinates[i * stride];
  }
  scales = 1.0F / sqrt4(squares);
  for (ptrdiff_t i = 0; i < width; ++i) {
    coordinates[i * stride] *= scales;
  }
}

Matrix KeyTiles::rows(int count) const {
  Matrix keys = round_.rows(count);
  for (int key = 0; !skew_.empty() && key < count; ++key) {
    for (int i = 0; i < source_.dim; ++i) {
      keys(key, i) *= skew_[i];
    }
    keys.row(key).normalize();
  }
  return keys;
}

Matrix random_keys(const KeySource& source, int first, int count) {
  Matrix keys(count, source.dim);
  KeyTiles tiles(source);
  for (int done = 0; done < count;) {
    const int skipped = (first + done) % kTileKeys;
    const int taken = std::min(kTileKeys - skipped, count - done);
    tiles.draw((first + done) / kTileKeys, skipped + taken);
    keys.middleRows(done, taken) = tiles.rows(skipped + taken).bottomRows(taken);
    done += taken;
  }
  return keys;
}

Matrix random_queries(const KeySource& source, int count, double similarity) {
  return queries_near(source, random_keys(source, 0, count), 0, similarity);
}

Matrix queries_near(const KeySource& source, Matrix keys, int first, double similarity) {
  Vector aside(source.dim);
  for (int j = 0; similarity < 1 && j < keys.rows(); ++j) {
    Random random(source.seed, kQueryStreams + source.trial, first + j);
    for (double& coordinate : aside) {
      coordinate = random.normal();
    }
    const Vector key = keys.row(j);
    aside -= aside.dot(key) * key;
    aside *= std::sqrt(1 - (similarity * similarity)) / aside.norm();
    keys.row(j) = (similarity * key) + aside;
  }
  return keys;
}

QuantisedRows packed_queries(const KeySource& source, int count, double similarity) {
  if (similarity < 1) {
    return rounded_rows(random_queries(source, count, similarity).cast<float>());
  }
  QuantisedRows queries(source.dim, count);
  KeyTiles tiles(source);
  for (int first = 0; first < count; first += kTileKeys) {
    const int taken = std::min(kTileKeys, count - first);
    tiles.draw(first / kTileKeys, taken);
    tiles.packed().copy_to(taken, queries, first);
  }
  return queries;
}

}  // namespace mm
