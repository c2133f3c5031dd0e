// A loaded model, and the base of the operations on it.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/edit/duals.hpp"
#include "model/edit/reader.hpp"
#include "model/packing_kernel.hpp"
#include "model/probe/peaks.hpp"
#include "operation.hpp"

namespace mm::model {

struct Model {
  const Weights& weights;
  Tokenizer tokenizer;
  Tokens end_tokens = {};
  KvCache cache = {};
  /// What one edit can reuse of the one before it.
  std::optional<Background> background = {};
  /// Where its units fire, in the last sample that was asked about.
  std::shared_ptr<Peaks> peaks = {};

  /// Refuses a text of megabytes, which would hold the tokenizer for seconds.
  void check_length(const std::string& text) const;
  /// Refuses an empty prompt too.
  [[nodiscard]] Tokens encode(const std::string& prompt) const;
  /// The writes must outlive it.
  [[nodiscard]] Reader reader(const std::vector<Write>& writes) {
    return {weights, cache, tokenizer, writes};
  }
  [[noreturn]] void out_of_memory();
};

/// In JavaScript, a token comes with its text.
struct Token {
  int id = 0;
};

/// A token that may come next.
struct Candidate {
  int id = 0;
  double probability = 0;
};

std::vector<Token> spelt(const Tokens& ids);
std::vector<Candidate> candidates_of(const Reply& reply);
inline Candidate likeliest_of(const Reply& reply) { return candidates_of(reply).at(0); }

using Inquiries = std::vector<Inquiry>;

/// Work is counted in tokens that go through the whole model.
template <typename Result>
class ModelOperation : public OperationFor<Result> {
 protected:
  /// The model must outlive it.
  explicit ModelOperation(Model& model, std::vector<Write> writes = {})
      : model_(model), config_(model.weights.config), writes_(std::move(writes)) {}

  /// Adds a stage that makes inquiries when its turn comes, and reads them with `writes_`. `take`
  /// gets the replies in order, each with its index.
  void ask(double work, std::function<Inquiries()> make, Reader::Take take) {
    this->loop(work, [this, make = std::move(make), take = std::move(take)] {
      return model_.reader(writes_).read_in_order(make(), take);
    });
  }

  void out_of_memory() override { model_.out_of_memory(); }

  Model& model_;
  const ModelConfig& config_;
  std::vector<Write> writes_;
};

// The one model that a worker holds.

/// Makes room for a model of these sizes, and gives the tensors that it needs. A worker that has
/// finished one model cannot begin another.
std::vector<PlannedTensor> begin_model(const ModelConfig& config);

/// Stores whole packed rows of a tensor, and gives how many.
int put_rows(const std::string& tensor, int first_row, const Bytes& bytes);

struct Calibration;

/// Measures the weights that have been stored. The model can then be begun again, or finished.
Calibration calibrate_model(const Tokenizer& tokenizer);

/// Refuses a model that lacks a tensor.
ModelConfig finish_model(const Tokenizer& tokenizer, const Tokens& end_tokens);

/// These need it to be finished.
Model& resident_model();
std::string weights_id();
/// Where a checkpoint keeps the matrix that an edit changes.
Origin edited_matrix(int layer);

}  // namespace mm::model
