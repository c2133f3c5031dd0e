// The dot products of queries with a tile of keys, where a measurement spends most of its time.
#pragma once

#include <array>

#include "sampling/keys.hpp"
#include "sampling/packed.hpp"

namespace mm {

/// One query's similarity to each key of a tile.
using TileSimilarities = std::array<float, kTileKeys>;

/// The similarities of one group of four queries to the first `count` keys of a tile. Entries past
/// `count` may be overwritten.
void similarities_to_group(const PackedKeys& tile, const PackedKeys& queries, int group, int count,
                           std::array<TileSimilarities, kLanes>& similarities);

/// The same for a single query. `similarities` needs room for a whole tile.
void similarities_to_one(const PackedKeys& tile, const PackedKeys& queries, int query, int count,
                         float* similarities);

}  // namespace mm
