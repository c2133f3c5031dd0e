#include "model/resident.hpp"

#include <map>
#include <memory>
#include <new>
#include <stdexcept>
#include <utility>

#include "model/batch.hpp"
#include "model/context.hpp"
#include "model/weights.hpp"

namespace mm::model {
namespace {

struct Resident {
  explicit Resident(const ModelConfig& config) : weights(config) {}

  Weights weights;
  bool whole = false;
  ContextCache cache;
  std::map<int, Batch> batches;
  int last_batch = 0;
};

std::unique_ptr<Resident>& slot() {
  static std::unique_ptr<Resident> resident;
  return resident;
}

Resident& resident() {
  if (!slot()) throw std::logic_error("No model is loaded.");
  return *slot();
}

}  // namespace

std::vector<PlannedTensor> begin_model(const ModelConfig& config) {
  slot().reset();
  try {
    slot() = std::make_unique<Resident>(config);
  } catch (const std::bad_alloc&) {
    throw std::runtime_error(
        "There is not enough memory to hold the model. Close other tabs or programs, and try "
        "again.");
  }
  return plan_tensors(config);
}

int put_rows(const std::string& tensor, int first_row, const Bytes& bytes) {
  if (resident().whole) throw std::logic_error("The model is already loaded.");
  return resident().weights.find(tensor).put(first_row, bytes);
}

ModelConfig finish_model() {
  resident().weights.check_whole();
  resident().whole = true;
  return resident().weights.config;
}

int begin_batch(const std::vector<Inquiry>& inquiries) {
  Resident& model = resident();
  if (!model.whole) throw std::logic_error("The model is still loading.");
  model.batches.try_emplace(++model.last_batch, model.weights, model.cache, inquiries);
  return model.last_batch;
}

BatchState advance_batch(int batch) {
  Resident& model = resident();
  // Out of the map, it is dropped by whatever leaves early.
  auto entry = model.batches.extract(batch);
  if (entry.empty()) throw std::logic_error("There is no such batch.");
  Batch& work = entry.mapped();
  try {
    work.step();
  } catch (const std::bad_alloc&) {
    entry = {};
    model.cache.clear();
    throw std::runtime_error("There is not enough memory for this prompt. Try a shorter one.");
  }
  if (work.done()) return {.progress = 1, .done = true, .replies = work.take_replies()};
  const double progress = work.progress();
  model.batches.insert(std::move(entry));
  return {.progress = progress, .done = false, .replies = {}};
}

bool drop_batch(int batch) { return resident().batches.erase(batch) > 0; }

}  // namespace mm::model
