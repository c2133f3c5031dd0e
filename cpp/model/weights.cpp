#include "model/weights.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/product_kernel.hpp"
#include "model/row_kernel.hpp"

namespace mm::model {

Tensor::Tensor(PlannedTensor plan) : plan_(std::move(plan)), stored_(plan_.rows) {
  if (holds_gains(plan_)) {
    gains_.resize(padded(plan_.columns));
    return;
  }
  planes_.resize(plan_.fine ? 2 : 1);
  for (BytePlane& plane : planes_) {
    plane.scales.resize(padded(plan_.rows));
    plane.panels.resize(plane.scales.size() * padded(plan_.columns));
  }
}

int Tensor::put(int first_row, const Bytes& packed) {
  const int count = count_rows(name().c_str(), static_cast<double>(packed.size()), plan_.row_bytes);
  mm::check_whole("firstRow", first_row, 0, plan_.rows - count);
  const uint8_t* next = packed.data();
  for (int row = first_row; row < first_row + count; ++row) {
    if (holds_gains(plan_)) std::memcpy(gains_.data(), next, plan_.row_bytes);
    for (BytePlane& plane : planes_) {
      const size_t size = plan_.row_bytes / planes_.size();
      plane.scales[row] = unpack_row({next, size}, row, padded(plan_.columns), plane.panels.data());
      next += size;
    }
    stored_[row] = true;
  }
  return count;
}

void Tensor::check_whole() const {
  if (std::find(stored_.begin(), stored_.end(), false) == stored_.end()) return;
  throw std::invalid_argument("The model lacks the tensor " + name() + ", or part of it");
}

uint64_t Tensor::mixed_into(uint64_t hash) const {
  if (planes_.empty()) return mixed(hash, std::as_bytes(std::span(gains_)));
  hash = mixed(hash, std::as_bytes(std::span(planes_[0].scales)));
  return mixed(hash, std::as_bytes(std::span(planes_[0].panels)));
}

void Tensor::read_row(int row, float* numbers) const {
  for (int column = 0; column < plan_.columns; ++column) {
    const int8_t weight = planes_[0].panels[panel_index(row, column, padded(plan_.columns))];
    numbers[column] = planes_[0].scales[row] * static_cast<float>(weight);
  }
}

Panels<int8_t> Tensor::panels_of(const BytePlane& plane) const {
  const int columns = padded(plan_.columns);
  return {plane.panels.data(), plane.scales.data(), padded(plan_.rows), columns, columns};
}

void Tensor::apply(const QuantisedRows& inputs, Rows& outputs) const {
  outputs.resize(inputs.numbers.count());
  multiply(panels_of(planes_[0]), inputs, {outputs[0], outputs.stride()});
}

void Tensor::apply_transposed(const Rows& inputs, Rows& outputs) const {
  add_transposed(panels_of(planes_[0]), inputs, outputs);
}

void Tensor::refine(const float* input, float* output) const {
  if (!plan_.fine) return;
  Rows rest(plan_.columns);
  rest.resize(1);
  std::copy_n(input, plan_.columns, rest[0]);
  QuantisedRows quantised(plan_.columns);
  quantise_rows(rest, quantised);
  multiply(panels_of(planes_[0]), quantised, {output, 0});
  multiply(panels_of(planes_[1]), quantised, {output, 0, true});
  for (int i = 0; i < plan_.columns; ++i)
    rest[0][i] -= quantised.scales[0] * quantised.numbers[0][i];
  quantise_rows(rest, quantised);
  multiply(panels_of(planes_[0]), quantised, {output, 0, true});
}

std::vector<PlannedTensor> plan_tensors(const ModelConfig& config) {
  check_config(config);
  const int width = config.width;
  const int queries = config.heads * config.head_dim;
  const int keys = config.key_heads * config.head_dim;
  std::vector<PlannedTensor> plan;
  const auto add = [&](const std::string& name, int rows, int columns) {
    const std::vector<std::string>& fine = config.fine_tensors;
    const bool is_fine = std::find(fine.begin(), fine.end(), name) != fine.end();
    plan.push_back(plan_tensor(name + ".weight", rows, columns, is_fine));
  };
  add("model.embed_tokens", config.vocabulary, width);
  for (int i = 0; i < config.layers; ++i) {
    const std::string layer = "model.layers." + std::to_string(i);
    add(layer + ".input_layernorm", 1, width);
    add(layer + ".self_attn.q_proj", queries, width);
    add(layer + ".self_attn.k_proj", keys, width);
    add(layer + ".self_attn.v_proj", keys, width);
    add(layer + ".self_attn.o_proj", width, queries);
    add(layer + ".post_attention_layernorm", 1, width);
    add(layer + ".mlp.gate_proj", config.units, width);
    add(layer + ".mlp.up_proj", config.units, width);
    add(layer + ".mlp.down_proj", width, config.units);
  }
  add("model.norm", 1, width);
  if (!config.tied) add("lm_head", config.vocabulary, width);

  double bytes = 0;
  for (const PlannedTensor& tensor : plan) bytes += 1.0 * tensor.rows * tensor.row_bytes;
  // WebAssembly's heap ends at 2 GiB, and the context needs some of it.
  if (bytes > 1.8e9) {
    throw std::invalid_argument("This model is too large: its 8-bit weights take " +
                                std::to_string(static_cast<int64_t>(bytes / 1e6)) +
                                " MB, and the limit is 1800 MB");
  }
  return plan;
}

Weights::Weights(const ModelConfig& sizes) : config(sizes) {
  std::vector<PlannedTensor> plan = plan_tensors(config);
  layers.resize(config.layers);
  for (int i = 0; Tensor* tensor : tensors()) *tensor = Tensor(std::move(plan[i++]));
}

std::vector<Tensor*> Weights::tensors() {
  std::vector<Tensor*> all = {&embedding};
  for (LayerWeights& layer : layers) {
    all.insert(all.end(), {&layer.attention_norm, &layer.query, &layer.key, &layer.value,
                           &layer.output, &layer.mlp_norm, &layer.gate, &layer.up, &layer.down});
  }
  all.push_back(&final_norm);
  if (!config.tied) all.push_back(&head);
  return all;
}

std::string Weights::id() {
  uint64_t hash = 0;
  for (const Tensor* tensor : tensors()) hash = tensor->mixed_into(hash);
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[(hash >> shift) & 15];
  return digits;
}

Tensor& Weights::find(const std::string& name) {
  for (Tensor* tensor : tensors()) {
    if (tensor->name() == name) return *tensor;
  }
  throw std::invalid_argument("The model has no tensor named " + name);
}

void Weights::check_whole() {
  for (const Tensor* tensor : tensors()) tensor->check_whole();
}

}  // namespace mm::model
