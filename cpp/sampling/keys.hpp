// Random keys are a function of (seed, trial, tile), so any worker can draw any of them, and the
// keys for M memories are the first M of the keys for more.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "matrix.hpp"
#include "sampling/packed.hpp"
#include "serial.hpp"

namespace mm {

/// Keys in a tile. At 64 dimensions a tile is 32 KB and stays in the first-level cache.
constexpr int kTileKeys = 256;

/// One query's similarity to each key of a tile.
using TileSimilarities = std::array<float, kTileKeys>;

struct KeySource {
  uint32_t seed = 0;
  uint32_t trial = 0;
  int dim = 64;
  double skew = 0;  ///< Coordinate i has variance i^−skew before scaling to unit length.

  MM_SERIALISED(seed, trial, dim, skew)
};

/// Draws one tile at a time into storage that it reuses.
class KeyTiles {
 public:
  explicit KeyTiles(const KeySource& source);

  /// Draws the first `count` keys of a tile: keys tile × kTileKeys onwards.
  void draw(int tile, int count = kTileKeys);

  /// The keys just drawn. Skewed keys are rounded here, and their faintest coordinates lost.
  [[nodiscard]] const PackedKeys& packed() const { return skew_.empty() ? round_ : skewed_; }

  /// Writes the unit keys of one group, faint coordinates included, as a vector for each
  /// coordinate, `stride` vectors apart. An odd dimension is followed by one coordinate of zeros.
  void unpack(int group, Float4* coordinates, int stride) const;

  /// The first `count` keys just drawn, as unit rows in double precision.
  [[nodiscard]] Matrix rows(int count) const;

 private:
  void pack_skewed(int groups);

  KeySource source_;
  std::vector<float> skew_;  ///< Each coordinate's standard deviation; empty without skew.
  PackedKeys round_;         ///< Before skew.
  PackedKeys skewed_;
  std::vector<Int4> drawn_;  ///< An even number of groups, since one word serves two vectors.
};

/// Keys `first` to `first + count − 1` as unit rows: the same keys that the kernel streams.
Matrix random_keys(const KeySource& source, int first, int count);

/// Unit queries for the first `count` keys, each at cosine `similarity`, in (0, 1], to its key.
Matrix random_queries(const KeySource& source, int count, double similarity);

/// The same for any unit `keys`, whose queries are numbered from `first`.
Matrix queries_near(const KeySource& source, Matrix keys, int first, double similarity);

/// Those of `random_queries`, for the kernel.
QuantisedRows packed_queries(const KeySource& source, int count, double similarity);

}  // namespace mm
