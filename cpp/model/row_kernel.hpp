// What is done to one token's activations at a time. Each `count` is whole panels.
#pragma once

#include <cstdint>
#include <vector>

#include "model/inquiry.hpp"
#include "products/rows.hpp"

namespace mm::model {

/// Rounds `x` to whole numbers of at most `largest`, and gives the scale that restores them. It
/// rounds more coarsely if their dot product with numbers up to `partner` could pass 32 bits.
float quantise_row(const float* x, int count, int largest, int partner, int16_t* quantised);

/// Rounds each row for a product with 8-bit weights.
void quantise_rows(const Rows& rows, QuantisedRows& quantised);

/// `count` need not be whole panels.
void subtract_mean(float* x, int count);

/// Multiplies `x` by `scale`, and then each number by its gain.
void scale_each(float scale, const float* gains, int count, float* x);

/// Turns the pair (x[i], x[i + dim/2]) by the i-th angle, or back if `sense` is −1. `angles` has
/// their cosines, then their sines.
void rotate(float* x, int dim, const float* angles, float sense);

/// Each unit is its up times the nonlinearity of its gate.
void activate(Nonlinearity nonlinearity, const float* gates, const float* ups, int count,
              float* units);

/// The backward pass of `activate`. `gradients` comes in as the loss's gradient in the units, and
/// leaves as its gradient in `ups`.
void activate_backward(Nonlinearity nonlinearity, const float* gates, const float* ups, int count,
                       float* gate_gradients, float* gradients);

/// Adds `x` to the residual, and gives its share of the two lengths: |x| / (|x| + |residual|).
float add_to_residual(const float* x, int count, float* residual);

/// Replaces the first `live` scores by exp(score − the largest), and the rest by 0. Gives the sum.
float exponentiate(float* scores, int live, int count);

void multiply_each(const float* factors, int count, float* x);

float dot(const float* a, const float* b, int count);

void add_scaled(float factor, const float* x, int count, float* sum);

/// The places of the `top` highest scores, highest first. Of two that tie, the earlier is first.
std::vector<int> highest(const float* scores, int count, int top);

/// Gives `reply` the likeliest tokens and the watched ones. `logits` is a padded row, and is
/// overwritten.
void rank_tokens(float* logits, int vocabulary, const Inquiry& inquiry, Reply& reply);

}  // namespace mm::model
