#include "model/row_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>

#include "model/strassen_kernel.hpp"
#include "model/threads.hpp"
#include "simd.hpp"

namespace mm::model {
namespace {

float largest_lane(Float4 x) { return std::max(std::max(x[0], x[1]), std::max(x[2], x[3])); }

Float4 abs4(Float4 x) { return reinterpret<Float4>(reinterpret<Bits4>(x) & 0x7FFFFFFFU); }

float squared_length(const float* x, int count) { return dot(x, x, count); }

/// 1 + e⁻ˣ.
Float4 sigmoid_divisor(Float4 x, Float4 one) {
  // Further out, a quotient would be a subnormal number, which some processors take slowly.
  return one + exp2_4(min4(max4(x * (one * -kLog2E), one * -60), one * 60), one);
}

/// SiLU is x σ(x), and GELU is x σ(u) for this cubic u. With a `power` of 3 it gives x du/dx.
Float4 gelu_inner(Float4 x, float power) {
  constexpr float kLinear = 1.5957691F;  // √(8/π)
  return x * (kLinear + (x * x * (power * kLinear * 0.044715F)));
}

}  // namespace

float quantise_row(const float* x, int count, int largest, int partner, int16_t* quantised) {
  Float4 peak = {};
  Float4 total = {};
  for (int i = 0; i < count; i += kPanel) {
    const Float4 low = abs4(load4(x + i));
    const Float4 high = abs4(load4(x + i + kLanes));
    peak = max4(peak, max4(low, high));
    total += low + high;
  }
  // The margin covers the rounding of each number, and of their total.
  const float room = 0.98F * 2147483648.0F / static_cast<float>(partner);
  const float scale = std::max(std::max(largest_lane(peak) / static_cast<float>(largest), 1e-30F),
                               sum_lanes(total) / room);
  const Float4 inverse = splat(1 / scale);
  const Float4 shift = opaque_one() * kRoundingShift;
  for (int i = 0; i < count; i += kPanel) {
    const auto low = reinterpret<Short8>((load4(x + i) * inverse) + shift);
    const auto high = reinterpret<Short8>((load4(x + i + kLanes) * inverse) + shift);
    const Short8 both = __builtin_shufflevector(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
    std::memcpy(quantised + i, &both, sizeof both);
  }
  return scale;
}

void quantise_rows(const Rows& rows, QuantisedRows& quantised) {
  quantised.resize(rows.count());
  in_parallel(rows.count(), [&](int row, int /*thread*/) {
    quantised.scales[row] =
        quantise_row(rows[row], rows.stride(), kLargestInput, -INT8_MIN, quantised.numbers[row]);
  });
}

void subtract_mean(float* x, int count) {
  Float4 total = {};
  for (int i = 0; i < padded(count); i += kLanes) total += load4(x + i);
  const float mean = sum_lanes(total) / static_cast<float>(count);
  for (int i = 0; i < count; ++i) x[i] -= mean;
}

void scale_each(float scale, const float* gains, int count, float* x) {
  for (int i = 0; i < count; i += kLanes) store4(x + i, load4(x + i) * scale * load4(gains + i));
}

void rotate(float* x, int dim, const float* angles, float sense) {
  const int half = dim / 2;
  for (int i = 0; i < half; i += kLanes) {
    const Float4 a = load4(x + i);
    const Float4 b = load4(x + half + i);
    const Float4 cosine = load4(angles + i);
    const Float4 sine = load4(angles + half + i) * sense;
    store4(x + i, (a * cosine) - (b * sine));
    store4(x + half + i, (b * cosine) + (a * sine));
  }
}

void activate(Nonlinearity nonlinearity, const float* gates, const float* ups, int count,
              float* units) {
  const Float4 one = opaque_one();
  const bool gelu = nonlinearity == Nonlinearity::kGelu;
  for (int i = 0; i < count; i += kLanes) {
    const Float4 gate = load4(gates + i);
    const Float4 inner = gelu ? gelu_inner(gate, 1) : gate;
    store4(units + i, load4(ups + i) * gate / sigmoid_divisor(inner, one));
  }
}

void activate_backward(Nonlinearity nonlinearity, const float* gates, const float* ups, int count,
                       float* gate_gradients, float* gradients) {
  const Float4 one = opaque_one();
  const bool gelu = nonlinearity == Nonlinearity::kGelu;
  for (int i = 0; i < count; i += kLanes) {
    const Float4 gate = load4(gates + i);
    const Float4 sigmoid = one / sigmoid_divisor(gelu ? gelu_inner(gate, 1) : gate, one);
    const Float4 slope = gelu ? gelu_inner(gate, 3) : gate;
    const Float4 gradient = load4(gradients + i) * sigmoid;
    store4(gate_gradients + i, gradient * load4(ups + i) * (one + (slope * (one - sigmoid))));
    store4(gradients + i, gradient * gate);
  }
}

float add_to_residual(const float* x, int count, float* residual) {
  const float added = std::sqrt(squared_length(x, count));
  const float both = added + std::sqrt(squared_length(residual, count));
  for (int i = 0; i < count; i += kLanes) store4(residual + i, load4(residual + i) + load4(x + i));
  return both > 0 ? added / both : 0;
}

float exponentiate(float* scores, int live, int count) {
  const int reached = padded(live);
  std::fill(scores + live, scores + reached, std::numeric_limits<float>::lowest());
  Float4 peak = load4(scores);
  for (int i = 0; i < reached; i += kPanel) {
    peak = max4(peak, max4(load4(scores + i), load4(scores + i + kLanes)));
  }
  const Float4 largest = splat(largest_lane(peak));
  const Float4 one = opaque_one();
  Float4 total = {};
  for (int i = 0; i < reached; i += kLanes) {
    const Float4 power = max4((load4(scores + i) - largest) * (one * kLog2E), one * -80);
    const Float4 weight = exp2_4(power, one);
    store4(scores + i, weight);
    // What the padding adds, 2⁻⁸⁰ beside the largest's 1, is lost in rounding.
    total += weight;
  }
  std::fill(scores + live, scores + count, 0.0F);
  return sum_lanes(total);
}

void multiply_each(const float* factors, int count, float* x) {
  for (int i = 0; i < count; i += kLanes) store4(x + i, load4(x + i) * load4(factors + i));
}

float dot(const float* a, const float* b, int count) {
  Float4 low = {};
  Float4 high = {};
  for (int i = 0; i < count; i += kPanel) {
    low += load4(a + i) * load4(b + i);
    high += load4(a + i + kLanes) * load4(b + i + kLanes);
  }
  return sum_lanes(low + high);
}

void add_scaled(float factor, const float* x, int count, float* sum) {
  for (int i = 0; i < count; i += kLanes) store4(sum + i, load4(sum + i) + (load4(x + i) * factor));
}

std::vector<int> highest(const float* scores, int count, int top) {
  const auto higher = [&](int a, int b) {
    return scores[a] > scores[b] || (scores[a] == scores[b] && a < b);
  };
  // A heap with the lowest on top, which most scores fail to beat.
  std::vector<int> ids;
  for (int id = 0; id < top; ++id) ids.push_back(id);
  std::make_heap(ids.begin(), ids.end(), higher);
  float least = scores[ids.front()];
  for (int id = top; id < count; ++id) {
    if (scores[id] <= least) continue;
    std::pop_heap(ids.begin(), ids.end(), higher);
    ids.back() = id;
    std::push_heap(ids.begin(), ids.end(), higher);
    least = scores[ids.front()];
  }
  std::sort_heap(ids.begin(), ids.end(), higher);
  return ids;
}

void rank_tokens(float* logits, int vocabulary, const Inquiry& inquiry, Reply& reply) {
  reply.ids = highest(logits, vocabulary, std::max(1, inquiry.top));
  const bool finite = std::isfinite(logits[reply.ids.front()]);
  reply.ids.resize(inquiry.top);
  const double total = exponentiate(logits, vocabulary, padded(vocabulary));
  if (!finite || !std::isfinite(total)) overflowed();
  for (const int id : reply.ids) reply.probabilities.push_back(logits[id] / total);
  for (const int id : inquiry.watch) reply.watched.push_back(logits[id] / total);
}

}  // namespace mm::model
