// A native program gets the package's results by calling one function. They are recorded in
// tests/fixtures/package-results.txt, which tests/unit/package-results.test.ts holds to a live run.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iterator>
#include <map>
#include <sstream>

#include "accuracy/measure.hpp"
#include "keys/analysis/analysis.hpp"
#include "model/edit/editing.hpp"
#include "model/probe/trace.hpp"
#include "plain_model.hpp"

namespace mm::model {
namespace {

/// Native libraries round exp and log their own way, and sum in their own order.
void expect_recorded(const std::string& name, const std::vector<double>& found, double tolerance) {
  std::ifstream file("tests/fixtures/package-results.txt");
  std::string line;
  while (std::getline(file, line) && !line.starts_with(name + " ")) continue;
  std::istringstream numbers(line.substr(name.size()));
  const std::vector<double> recorded(std::istream_iterator<double>(numbers), {});
  ASSERT_EQ(found.size(), recorded.size()) << name;
  for (size_t i = 0; i < found.size(); ++i) {
    EXPECT_NEAR(found[i], recorded[i], tolerance * (std::abs(recorded[i]) + 0.01)) << name << i;
  }
}

/// The generator of tests/unit/tiny-model.ts.
struct Draws {
  int64_t state = 1;
  int next() { return static_cast<int>((state = state * 48271 % 2147483647) % 255) - 127; }
};

TEST(Package, Measure) {
  std::vector<double> found;
  const std::vector schemes = {&find_scheme("softmax"), &find_scheme("least-squares"),
                               &find_scheme("delta")};
  const SweepOptions sweep = {
      .stores = {}, .dim = 12, .memories = {20, 1500}, .queries = 70, .trials = 2};
  for (const ScoredPoint& point : measure({schemes, sweep, {.vocabulary = 8}})) {
    found.insert(found.end(), {point.ratio, point.median_ratio, point.accuracy.value()});
  }
  expect_recorded("measure", found, 1e-6);
}

TEST(Package, Analyze) {
  Draws draws;
  FloatMatrix keys(300, 10);
  FloatMatrix queries(4, 10);
  for (int i = 0; i < keys.size(); ++i) keys.data()[i] = static_cast<float>(draws.next());
  for (int i = 0; i < queries.size(); ++i)
    queries.data()[i] = keys.data()[i] + static_cast<float>(draws.next());
  std::vector<double> found;
  const Analysis searched = analyze(keys, queries, {{0, 1, 2, 3}});
  for (const Analysis& report : {analyze(keys, {.centre = true, .whiten = true}), searched}) {
    found.insert(found.end(), {report.effective_dim.value(), report.spectrum[0],
                               1.0 * report.closest_pairs[0].second});
    for (const StoreReport& store : report.stores) found.push_back(store.ratio.value());
  }
  for (const ScoresAtDim& at : searched.retrieval.value().by_dim)
    found.push_back(at.pca.mean_reciprocal_rank);
  expect_recorded("analyze", found, 1e-6);
}

class TinyCheckpoint : public testing::Test {
 protected:
  TinyCheckpoint() {
    std::map<std::string, PlannedTensor> by_name;
    for (const PlannedTensor& tensor : plan_tensors(weights.config)) by_name[tensor.name] = tensor;
    Draws draws;
    for (const auto& [name, tensor] : by_name) {
      std::vector<float> numbers(tensor.rows * tensor.columns);
      for (float& number : numbers) {
        number = tensor.floats ? 1 + (static_cast<float>(draws.next() >> 2) / 64)
                               : static_cast<float>(draws.next()) / 512;
      }
      weights.find(name).put(0, pack_rows(tensor, "float32", bytes_of(numbers)));
    }
  }

  static Tokens ascii(const std::string& text) {
    Tokens ids;
    std::copy_if(text.begin(), text.end(), std::back_inserter(ids),
                 [](char c) { return (c & 0x80) == 0; });
    return ids;
  }

  Weights weights{{&find_architecture("llama"), 3, 48, 6, 2, 8, 100, 128, 40, 1e-5, 1e4, {}, true}};
  Model model = {weights, {ascii, ascii, [](const Tokens& ids) {
                             return std::string(ids.begin(), ids.end());
                           }}};
};

TEST_F(TinyCheckpoint, Trace) {
  std::vector<double> found;
  for (const std::vector<double>& row : trace(model, {"a cat is", "a mole is"}).restored) {
    found.insert(found.end(), row.begin(), row.end());
  }
  expect_recorded("trace", found, 1e-5);
}

TEST_F(TinyCheckpoint, Edit) {
  const Edited made = edit(model, {.facts = {{"a {} is(", "cat", "x"}}, .layer = 2});
  std::vector<double> found = {made.verdicts[0].probability};
  found.insert(found.end(), made.write.key.begin(), made.write.key.begin() + 8);
  found.insert(found.end(), made.write.value.begin(), made.write.value.begin() + 8);
  expect_recorded("edit", found, 1e-4);
}

}  // namespace
}  // namespace mm::model
