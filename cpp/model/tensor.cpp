#include "model/tensor.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/row_kernel.hpp"
#include "model/strassen_kernel.hpp"
#include "model/threads.hpp"
#include "model/transposed_kernel.hpp"

namespace mm::model {
namespace {

/// Shares out a product's rows, in slices small enough that the threads end together. A lone input
/// waits on memory, which is read faster in long runs.
template <typename Body>
void by_slices(int rows, int inputs, const Body& body) {
  const int size = (inputs == 1 ? 12 : 2) * kPanel;
  in_parallel((rows + size - 1) / size,
              [&](int slice, int thread) { body(slice * size, size, thread); });
}

}  // namespace

Panels<int8_t> Tensor::BytePlane::view() const {
  return {panels.data(), scales.data(), static_cast<int>(scales.size()), padded(columns),
          padded(columns)};
}

float Tensor::BytePlane::at(int row, int column) const {
  return scales[row] * static_cast<float>(panels[panel_index(row, column, padded(columns))]);
}

Tensor::Tensor(PlannedTensor plan) : plan_(std::move(plan)), stored_(plan_.rows) {
  if (plan_.floats) {
    floats_.resize(padded(plan_.columns));
    return;
  }
  const size_t rows = padded(plan_.rows);
  for (const int columns : {plan_.columns, fine_width(plan_)}) {
    if (columns == 0) continue;
    planes_.push_back(
        {columns, std::vector<int8_t>(rows * padded(columns)), std::vector<float>(rows)});
  }
}

int Tensor::put(int first_row, const Bytes& packed) {
  const int count =
      count_rows(plan_.name.c_str(), static_cast<double>(packed.size()), plan_.row_bytes);
  mm::check_whole("firstRow", first_row, 0, plan_.rows - count);
  const uint8_t* next = packed.data();
  for (int row = first_row; row < first_row + count; ++row) {
    if (plan_.floats) std::memcpy(floats_.data(), next, plan_.row_bytes);
    for (BytePlane& plane : planes_) {
      const size_t size = sizeof(float) + plane.columns;
      plane.scales[row] = unpack_row({next, size}, row, padded(plane.columns), plane.panels.data());
      next += size;
    }
    stored_[row] = true;
  }
  return count;
}

void Tensor::check_whole() const {
  if (std::find(stored_.begin(), stored_.end(), false) == stored_.end()) return;
  throw std::invalid_argument("The model lacks the tensor " + plan_.name + ", or part of it");
}

uint64_t Tensor::mixed_into(uint64_t hash) const {
  if (planes_.empty()) return mixed(hash, std::as_bytes(std::span(floats_)));
  hash = mixed(hash, std::as_bytes(std::span(planes_[0].scales)));
  return mixed(hash, std::as_bytes(std::span(planes_[0].panels)));
}

void Tensor::read_row(int row, float* numbers) const {
  for (int column = 0; column < plan_.columns; ++column)
    numbers[column] = planes_[0].at(row, column);
  for (int i = 0; const int column : plan_.fine_columns) numbers[column] += planes_[1].at(row, i++);
}

void Tensor::apply(const QuantisedRows& inputs, Rows& outputs) const {
  const int count = inputs.numbers.count();
  outputs.resize(count);
  QuantisedRows chosen(static_cast<int>(plan_.fine_columns.size()), count);
  chosen.scales = inputs.scales;
  for (int row = 0; row < count; ++row) {
    for (int i = 0; const int column : plan_.fine_columns)
      chosen.numbers[row][i++] = inputs.numbers[row][column];
  }
  const Strassen product(inputs);
  by_slices(plan_.rows, count, [&](int first, int rows, int thread) {
    float* const y = outputs[0] + first;
    product.multiply(planes_[0].view().slice(first, rows), {y, outputs.stride()}, thread);
    if (plan_.fine_columns.empty()) return;
    multiply(planes_[1].view().slice(first, rows), chosen.all(), {y, outputs.stride(), true});
  });
}

Rows Tensor::times(const Rows& inputs) const {
  QuantisedRows quantised(inputs.width());
  quantise_rows(inputs, quantised);
  Rows outputs(plan_.rows);
  apply(quantised, outputs);
  return outputs;
}

void Tensor::apply_transposed(const Rows& inputs, Rows& outputs) const {
  add_transposed(planes_[0].view(), inputs, outputs);
  if (plan_.fine_columns.empty()) return;
  Rows chosen(planes_[1].columns, inputs.count());
  add_transposed(planes_[1].view(), inputs, chosen);
  for (int row = 0; row < inputs.count(); ++row) {
    for (int i = 0; const int column : plan_.fine_columns) outputs[row][column] += chosen[row][i++];
  }
}

void Tensor::refine(const float* input, float* output) const {
  if (!plan_.fine) return;
  Rows rest(plan_.columns, 1);
  std::copy_n(input, plan_.columns, rest[0]);
  QuantisedRows coarse(plan_.columns);
  quantise_rows(rest, coarse);
  for (int i = 0; i < plan_.columns; ++i) rest[0][i] -= coarse.scales[0] * coarse.numbers[0][i];
  QuantisedRows fine(plan_.columns);
  quantise_rows(rest, fine);
  by_slices(plan_.rows, 1, [&](int first, int rows, int /*thread*/) {
    multiply(planes_[0].view().slice(first, rows), coarse.all(), {output + first, 0});
    multiply(planes_[1].view().slice(first, rows), coarse.all(), {output + first, 0, true});
    multiply(planes_[0].view().slice(first, rows), fine.all(), {output + first, 0, true});
  });
}

}  // namespace mm::model
