#include "training/mlp.hpp"

#include <cmath>
#include <utility>

#include "checks.hpp"
#include "sampling/keys.hpp"
#include "sampling/random.hpp"
#include "simd.hpp"

namespace mm {
namespace {

int sole_winner(const Matrix& scores, int row) {
  int winner = 0;
  bool tied = false;
  for (int answer = 1; answer < scores.cols(); ++answer) {
    if (scores(row, answer) < scores(row, winner)) continue;
    tied = scores(row, answer) == scores(row, winner);
    winner = answer;
  }
  return tied ? -1 : winner;
}

constexpr int kMlpTileFacts = 128;

void apply_relu(Batch& hidden, bool squared) {
  float* const end = hidden.data() + hidden.size();
  for (float* at = hidden.data(); at < end; at += 4) {
    const Float4 passed = max4(Float4{}, load4(at));
    store4(at, squared ? passed * passed : passed);
  }
}

/// Carries a gradient back through the gate, given the gate's outputs.
void back_through_relu(const Batch& hidden, bool squared, Batch& slope) {
  const float* const outputs = hidden.data();
  float* const slopes = slope.data();
  const int count = static_cast<int>(hidden.size());
  for (int i = 0; i < count; i += 4) {
    const Float4 output = load4(outputs + i);
    const Float4 above = load4(slopes + i);
    store4(slopes + i, squared ? above * sqrt4(output) * 2.0F : keep(output > 0.0F, above));
  }
}

}  // namespace

KeyedFacts keyed_facts(const MlpTask& task) {
  check_range("memories", task.memories, 1, 4096);
  check_range("units", task.units, 1, 256);
  check_range("dim", task.dim, 2, 64);
  check_range("classes", task.classes, 2, 64);
  KeyedFacts facts{random_keys(KeySource{task.seed, 0, task.dim, 0}, 0, task.memories), {}};
  Random random(task.seed, kLabelStream);
  for (int i = 0; i < task.memories; ++i) {
    facts.labels.push_back(random.below(task.classes));
  }
  return facts;
}

Readout read_answers(Matrix hidden, const Matrix& scores, std::vector<int> labels, int parameters) {
  Readout readout{std::move(hidden), {}, std::move(labels), 0, 0, parameters};
  for (int fact = 0; fact < scores.rows(); ++fact) {
    readout.guesses.push_back(sole_winner(scores, fact));
    if (readout.guesses[fact] == readout.labels[fact]) ++readout.recalled;
  }
  readout.firing = static_cast<double>((readout.hidden.array() != 0).count()) /
                   static_cast<double>(readout.hidden.size());
  return readout;
}

Mlp::Mlp(const MlpTask& task) : task_(task), facts_(keyed_facts(task)) {
  const int tiles = (task.memories + kMlpTileFacts - 1) / kMlpTileFacts;
  const int width = padded_columns((task.memories + tiles - 1) / tiles);
  for (int fact = 0; fact < task.memories; ++fact) {
    const int column = fact % width;
    if (column == 0) {
      tiles_.push_back({Batch::Zero(task.dim, width), std::vector<int>(width, kNoLabel)});
    }
    for (int i = 0; i < task.dim; ++i) {
      tiles_.back().keys(i, column) = static_cast<float>(facts_.keys(fact, i));
    }
    tiles_.back().labels[column] = facts_.labels[fact];
  }
  hidden_.resize(task.units, width);
  hidden_slope_.resize(task.units, width);
  logits_.resize(task.classes, width);
}

double Mlp::multiply_adds() const {
  return 1.0 * task_.memories * (task_.units * (2 * task_.dim + 3 * task_.classes) + 256);
}

std::vector<float> Mlp::initial_weights() const {
  Random random(task_.seed, kInitialWeightStream);
  std::vector<float> weights(parameters());
  for (int i = 0; i < parameters(); ++i) {
    const double variance = i < task_.units * task_.dim ? 1 : 1.0 / task_.units;
    weights[i] = static_cast<float>(random.normal() * std::sqrt(variance));
  }
  return weights;
}

void Mlp::add_gradient(const float* weights, float* gradient, Score* score) {
  const int second = task_.units * task_.dim;
  for (const Tile& tile : tiles_) {
    combine_rows({weights, task_.dim, 1}, tile.keys, hidden_);
    apply_relu(hidden_, task_.squared);
    combine_rows({weights + second, task_.units, 1}, hidden_, logits_);
    cross_entropy_gradient(logits_, tile.labels.data(), score);

    add_row_dots(logits_, hidden_, gradient + second);
    combine_rows({weights + second, 1, task_.units}, logits_, hidden_slope_);
    back_through_relu(hidden_, task_.squared, hidden_slope_);
    add_row_dots(hidden_slope_, tile.keys, gradient);
  }
}

Readout Mlp::read(const float* weights) const {
  const Matrix first = widen(weights, task_.units, task_.dim);
  const Matrix second = widen(weights + first.size(), task_.classes, task_.units);
  Matrix hidden = multiply(facts_.keys, first.transpose()).cwiseMax(0.0);
  if (task_.squared) hidden = hidden.cwiseAbs2();
  const Matrix logits = multiply(hidden, second.transpose());
  return read_answers(std::move(hidden), logits, facts_.labels, parameters());
}

}  // namespace mm
