// The one model that a worker holds, and its batches under way, which JavaScript knows by number.
#pragma once

#include <string>
#include <vector>

#include "model/config.hpp"
#include "model/inquiry.hpp"
#include "model/packing_kernel.hpp"

namespace mm::model {

/// Drops any model, makes room for one of these sizes, and gives the tensors that it needs.
std::vector<PlannedTensor> begin_model(const ModelConfig& config);

/// Stores whole packed rows of a tensor, and gives how many.
int put_rows(const std::string& tensor, int first_row, const Bytes& bytes);

/// Refuses a model that lacks a tensor. Comes before any batch.
ModelConfig finish_model();

int begin_batch(const std::vector<Inquiry>& inquiries);

/// How far a batch has come.
struct BatchState {
  double progress = 0;  ///< From 0 to 1.
  bool done = false;
  std::vector<Reply> replies;  ///< One for each inquiry, once it is done.
};

/// Takes a batch through one layer. One that is done, or throws, is gone.
BatchState advance_batch(int batch);

/// Gives whether there was such a batch.
bool drop_batch(int batch);

}  // namespace mm::model
