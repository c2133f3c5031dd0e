// Results of recent tasks, so that dragging a slider does only the work that is new.
#pragma once

#include "serial.hpp"

namespace mm {

/// Null if the key is unknown. The result is good until the next `memoise`.
const Bytes* find_memo(const Bytes& key);

/// All results share 16 MB, and the one used longest ago goes first. Only one thread may call it.
void memoise(const Bytes& key, Bytes result);

}  // namespace mm
