// Results of recent tasks, so that dragging a slider does only the work that is new.
#pragma once

#include "serial.hpp"

namespace mm {

/// Null if the key is unknown. The result is good until the next `memoise`.
const Message* find_memo(const Message& key);

/// All results share 16 MB, and the one used longest ago goes first. Only one thread may call it.
void memoise(const Message& key, Message result);

}  // namespace mm
