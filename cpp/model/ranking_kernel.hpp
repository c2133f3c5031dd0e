// From the next token's scores to its likeliest values.
#pragma once

#include "model/inquiry.hpp"

namespace mm::model {

/// Gives `reply` the `top` likeliest tokens; of two that tie, the lower id is first. `logits`
/// is a padded row, and is overwritten.
void rank_tokens(float* logits, int vocabulary, int top, Reply& reply);

}  // namespace mm::model
