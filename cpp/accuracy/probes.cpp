#include <algorithm>

#include "accuracy/columns_kernel.hpp"
#include "accuracy/weighing.hpp"
#include "checks.hpp"
#include "stores/linear_store.hpp"
#include "sweep/kernel.hpp"
#include "sweep/plan.hpp"
#include "sweep/reading.hpp"

namespace mm {
namespace {

FloatMatrix queries_for(const Evaluation& evaluation, int trial, int first,
                        const std::vector<int>& targets) {
  const KeySource source = evaluation.setup.keys(trial);
  const auto count = static_cast<int>(targets.size());
  Matrix keys(count, source.dim);
  if (evaluation.scheme->rule == nullptr) {
    keys = random_keys(source, first, count);
  } else {
    for (int i = 0; i < count; ++i) keys.row(i) = random_keys(source, targets[i], 1);
  }
  return queries_near(source, keys, first, evaluation.setup.query_similarity).cast<float>();
}

}  // namespace

FloatMatrix least_squares_probes(const Evaluation& evaluation, int trial, const Sums& scatter) {
  const Setup& setup = evaluation.setup;
  if (!is_streamed(evaluation.target(), setup.dim)) {
    return direct_weights(setup, trial, evaluation.memories, setup.queries).cast<float>();
  }
  const Matrix asked = random_queries(setup.keys(trial), setup.queries, setup.query_similarity);
  return whiten_queries(scatter_gram(scatter.data(), setup.dim), asked).cast<float>();
}

Probes start_probes(const Evaluation& evaluation, int trial, int batch, const FloatMatrix* solved) {
  const int first = batch * evaluation.batch_queries;
  const int count = std::min(evaluation.batch_queries, evaluation.setup.queries - first);
  check_range("the number of queries in a batch", count, 1, kBatchQueries);
  Probes probes;
  for (int query = first; query < first + count; ++query) {
    const int age = age_of_query(query, evaluation.setup.queries, evaluation.memories);
    probes.targets.push_back(evaluation.scheme->rule != nullptr ? evaluation.memories - 1 - age
                                                                : query);
  }
  const FloatMatrix rows =
      solved != nullptr ? *solved : queries_for(evaluation, trial, first, probes.targets);

  const int width = (count + kColumnsAtOnce - 1) / kColumnsAtOnce * kColumnsAtOnce;
  probes.vectors.setZero(rows.cols(), width);
  probes.vectors.leftCols(count) = rows.transpose();
  probes.scales = probes.signals = probes.sums = probes.squares = std::vector<double>(width);
  // Every value was written at this strength.
  const double strength = evaluation.scheme->rule != nullptr ? evaluation.writing().strength : 1;
  std::fill_n(probes.scales.begin(), count, strength);
  return probes;
}

}  // namespace mm
