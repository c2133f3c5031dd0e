// The one model that a worker holds.
#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"
#include "model/packing_kernel.hpp"

namespace mm::model {

/// Makes room for a model of these sizes, and gives the tensors that it needs. A worker that has
/// finished one model cannot begin another.
std::vector<PlannedTensor> begin_model(const ModelConfig& config);

/// Stores whole packed rows of a tensor, and gives how many.
int put_rows(const std::string& tensor, int first_row, const Bytes& bytes);

/// Refuses a model that lacks a tensor.
ModelConfig finish_model(const Tokenizer& tokenizer, const Tokens& end_tokens);

/// These two need it to be finished.
Model& resident_model();
std::string weights_id();

}  // namespace mm::model
