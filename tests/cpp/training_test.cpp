#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>
#include <vector>

#include "matrix.hpp"
#include "sampling/random.hpp"
#include "training/adam.hpp"
#include "training/attention_learner.hpp"
#include "training/batch.hpp"
#include "training/layer.hpp"
#include "training/methods.hpp"
#include "training/mlp.hpp"

namespace mm {
namespace {

using Numbers = std::vector<double>;

/// x · W, for a row-major W that starts at `weights`.
Numbers times_weights(const Numbers& x, const double* weights, int columns) {
  Numbers y(columns);
  for (size_t i = 0; i < x.size(); ++i) {
    for (int j = 0; j < columns; ++j) y[j] += x[i] * weights[i * columns + j];
  }
  return y;
}

double surprise(const Numbers& logits, int label) {
  double total = 0;
  for (const double logit : logits) total += std::exp(logit - logits[label]);
  return std::log(total);
}

/// A textbook transformer pass over the two tokens, sharing no code with the layer tensor.
Numbers textbook_logits(const LayerLayout& layout, const Numbers& weights, int subject,
                        int predicate) {
  const int dim = layout.model_dim;
  std::vector<Numbers> tokens;
  for (const int token : {subject, layout.subjects + predicate}) {
    tokens.emplace_back(&weights[token * dim], &weights[token * dim] + dim);
  }
  Numbers residual = tokens[1];
  for (int head = 0; head < layout.heads; ++head) {
    const Numbers query = times_weights(tokens[1], &weights[layout.query(head)], layout.qk_dim);
    Numbers mixed(layout.vo_dim);
    double total = 0;
    for (const Numbers& token : tokens) {
      const Numbers key = times_weights(token, &weights[layout.key(head)], layout.qk_dim);
      const Numbers value = times_weights(token, &weights[layout.value(head)], layout.vo_dim);
      const double weight =
          std::exp(times_weights(query, key.data(), 1)[0] / std::sqrt(layout.qk_dim));
      for (int i = 0; i < layout.vo_dim; ++i) mixed[i] += weight * value[i];
      total += weight;
    }
    const Numbers output = times_weights(mixed, &weights[layout.output(head)], dim);
    for (int i = 0; i < dim; ++i) residual[i] += output[i] / total;
  }
  return times_weights(residual, &weights[layout.unembedding()], layout.objects);
}

double textbook_layer_loss(const Database& database, const LayerLayout& layout,
                           const Numbers& weights) {
  double loss = 0;
  for (int s = 0; s < database.subjects; ++s) {
    for (int p = 0; p < database.predicates; ++p) {
      const int object = database.answer(s, p);
      if (object != kNoObject) loss += surprise(textbook_logits(layout, weights, s, p), object);
    }
  }
  return loss;
}

double textbook_mlp_loss(const MlpTask& task, const KeyedFacts& facts, bool squared,
                         const Numbers& weights) {
  double loss = 0;
  for (int fact = 0; fact < task.memories; ++fact) {
    const Numbers key(&facts.keys(fact, 0), &facts.keys(fact, 0) + task.dim);
    Numbers logits(task.classes);
    for (int unit = 0; unit < task.units; ++unit) {
      const double passed = std::max(0.0, times_weights(key, &weights[unit * task.dim], 1)[0]);
      for (int c = 0; c < task.classes; ++c) {
        logits[c] += (squared ? passed : 1) * passed * weights[(task.dim + c) * task.units + unit];
      }
    }
    loss += surprise(logits, facts.labels[fact]);
  }
  return loss;
}

/// Single precision keeps about six digits of the largest terms in each sum.
void expect_finite_differences(Learner& learner,
                               const std::function<double(const Numbers&)>& loss) {
  const std::vector<float> start = learner.initial_weights();
  std::vector<float> gradient(start.size());
  Score score;
  learner.add_gradient(start.data(), gradient.data(), &score);
  Numbers weights(start.begin(), start.end());
  EXPECT_NEAR(score.loss, loss(weights), 1e-5 * score.loss);

  double largest = 0;
  for (const float slope : gradient) largest = std::max<double>(largest, std::abs(slope));
  constexpr double kNudge = 1e-6;
  for (size_t i = 0; i < weights.size(); ++i) {
    weights[i] = start[i] + kNudge;
    const double above = loss(weights);
    weights[i] = start[i] - kNudge;
    const double below = loss(weights);
    weights[i] = start[i];
    ASSERT_NEAR(gradient[i], (above - below) / (2 * kNudge), 1e-5 * largest) << "weight " << i;
  }
}

Database database_with_gaps(int subjects, int predicates, int objects, uint32_t seed) {
  Database database = random_database({subjects, predicates, objects, false, seed});
  for (size_t pair = 2; pair < database.answers.size(); pair += 5) {
    database.answers[pair] = kNoObject;
  }
  return database;
}

LayerWidths any_widths() {
  return {*rc::gen::inRange(1, 7), *rc::gen::inRange(1, 4), *rc::gen::inRange(1, 5),
          *rc::gen::inRange(1, 5)};
}

Batch random_batch(int rows, int columns, Random& random) {
  Batch batch(rows, columns);
  for (int i = 0; i < batch.size(); ++i) batch.data()[i] = static_cast<float>(random.normal());
  return batch;
}

RC_GTEST_PROP(BatchKernels, MatchPlainProducts, (uint32_t seed)) {
  const int rows = *rc::gen::inRange(1, 12);
  const int inner = *rc::gen::inRange(1, 12);
  const int columns = padded_columns(*rc::gen::inRange(1, 40));
  Random random(seed, 1);
  const Batch weights = random_batch(rows, inner, random);
  const Batch in = random_batch(inner, columns, random);
  Batch out(rows, columns);
  combine_rows({weights.data(), inner, 1}, in, out);
  const Matrix product = multiply(weights.cast<double>(), in.cast<double>());
  RC_ASSERT((out.cast<double>() - product).cwiseAbs().maxCoeff() < 1e-5);

  Batch dots = weights;
  add_row_dots(out, in, dots.data());
  const Matrix expected = weights.cast<double>() + multiply(product, in.cast<double>().transpose());
  RC_ASSERT((dots.cast<double>() - expected).cwiseAbs().maxCoeff() < 1e-3);
}

TEST(Scoring, ATieIsNotARecall) {
  Batch logits = Batch::Zero(3, 8);
  logits(1, 1) = 1;
  logits(2, 2) = 1000;
  const std::vector<int> labels = {0, 1, 2, kNoLabel, kNoLabel, kNoLabel, kNoLabel, kNoLabel};
  Score score;
  cross_entropy_gradient(logits, labels.data(), &score);
  EXPECT_EQ(score.facts, 3);
  EXPECT_EQ(score.recalled, 2);
  EXPECT_EQ(score.confident, 1);
  EXPECT_EQ(logits.rightCols(5).cwiseAbs().maxCoeff(), 0);
}

TEST(Mlp, GradientMatchesFiniteDifferences) {
  // The second task spans two tiles, and neither fills its last register.
  for (MlpTask task : {MlpTask{13, 9, 5, 6, 1}, MlpTask{131, 3, 4, 3, 2}}) {
    for (const bool squared : {false, true}) {
      task.squared = squared;
      Mlp mlp(task);
      const KeyedFacts facts = keyed_facts(task);
      expect_finite_differences(
          mlp, [&](const Numbers& w) { return textbook_mlp_loss(task, facts, squared, w); });
    }
  }
}

TEST(AttentionLayer, GradientMatchesFiniteDifferences) {
  for (const LayerWidths& widths : {LayerWidths{8, 2, 1, 4}, {5, 3, 4, 1}, {3, 1, 2, 5}}) {
    const Database database = database_with_gaps(widths.model_dim + 2, 3, 5, widths.heads);
    const LayerLayout layout(database, widths);
    AttentionLearner learner(database, widths, 7);
    expect_finite_differences(
        learner, [&](const Numbers& w) { return textbook_layer_loss(database, layout, w); });
  }
}

RC_GTEST_PROP(LayerTensor, EqualsAnOrdinaryForwardPass, (uint32_t seed)) {
  const Database database = random_database({4, 3, 5, false, seed});
  const LayerLayout layout(database, any_widths());
  const std::vector<float> weights = AttentionLearner(database, layout, seed).initial_weights();
  const LayerTensor tensor(layout, weights.data());
  for (int s = 0; s < database.subjects; ++s) {
    for (int p = 0; p < database.predicates; ++p) {
      const Numbers logits = textbook_logits(layout, {weights.begin(), weights.end()}, s, p);
      const Matrix parts = tensor.parts(s, p);
      for (int o = 0; o < database.objects; ++o) {
        RC_ASSERT(std::abs(parts.col(o).sum() - logits[o]) < 1e-12);
      }
    }
  }
}

// A flattening's rank never exceeds the tensor's, so it must respect every upper bound.
RC_GTEST_PROP(LayerTensor, FlattensToNoMoreThanItsRankBound, (uint32_t seed)) {
  const int predicates = *rc::gen::inRange(1, 4);
  const Database database = random_database({20, predicates, 8, false, seed});
  const LayerLayout layout(database, any_widths());
  const std::vector<float> weights = AttentionLearner(database, layout, seed).initial_weights();
  const LayerTensor tensor(layout, weights.data());
  Matrix flattened(20, predicates * 8);
  for (int s = 0; s < 20; ++s) {
    for (int p = 0; p < predicates; ++p) {
      const Matrix parts = tensor.parts(s, p);
      for (int o = 0; o < 8; ++o) flattened(s, p * 8 + o) = parts.col(o).sum();
    }
  }
  RC_ASSERT(rank(flattened) <= layout.rank_bound());
}

TEST(AttentionLayer, MirroredWidthsHaveEqualParameters) {
  const Database database = random_database({});
  for (const LayerWidths& widths : {LayerWidths{8, 2, 1, 8}, LayerWidths{8, 2, 8, 1}}) {
    EXPECT_EQ(LayerLayout(database, widths).parameters(), 928 + 32 * 9);
  }
  EXPECT_EQ(LayerLayout(database, {8, 2, 8, 1}).rank_bound(), 16);
  EXPECT_EQ(LayerLayout(database, {8, 2, 1, 8}).head_rank_bound(), 72);
  EXPECT_EQ(LayerLayout(database, {8, 2, 1, 8}).rank_bound(), 32);
}

TEST(AttentionLayer, FrozenPartsDoNotLearn) {
  const Database database = random_database({6, 2, 4, false, 3});
  const LayerLayout layout(database, {});
  AttentionLearner learner(database, layout, 3, {true, true});
  const std::vector<float> start = learner.initial_weights();
  TrainingState state;
  train_slice(learner, {20, 0.03, true}, 20, state);
  EXPECT_TRUE(std::equal(start.data(), &start[layout.unembedding()], state.numbers.data()));
  EXPECT_NE(start.back(), state.numbers[start.size() - 1]);
  EXPECT_EQ(LayerTensor(layout, state.numbers.data()).attention(1, 4, 1), 0.5);
}

TEST(AttentionLayer, AnswersAgreeWithTheTrainingScore) {
  const Database database = database_with_gaps(12, 3, 9, 4);
  AttentionLearner learner(database, {}, 4);
  TrainingState state;
  train_slice(learner, {100, 0.03, true}, 8, state);
  const Score score = score_weights(learner, state.numbers.data(), 0.5);
  const LayerAnswers answers = ask_every_pair(database, {}, state.numbers.data());
  int recalled = 0;
  double loss = 0;
  for (size_t at = 0; at < answers.candidates.size(); ++at) {
    if (answers.candidates[at] != database.answers[at / answers.listed]) continue;
    if (at % answers.listed == 0) ++recalled;
    loss -= std::log(answers.probabilities[at]);
  }
  EXPECT_EQ(recalled, score.recalled);
  EXPECT_LT(recalled, score.facts);
  EXPECT_NEAR(loss, score.loss, 1e-5 * loss);
}

TEST(Adam, FollowsThePublishedUpdate) {
  Mlp mlp({10, 3, 3, 2, 5, true});
  std::vector<float> weights = mlp.initial_weights();
  Numbers means(weights.size());
  Numbers squares(weights.size());
  for (int t = 1; t <= 5; ++t) {
    std::vector<float> gradient(weights.size());
    mlp.add_gradient(weights.data(), gradient.data(), nullptr);
    for (size_t i = 0; i < weights.size(); ++i) {
      const double slope = gradient[i] / 10.0;
      means[i] = 0.9 * means[i] + 0.1 * slope;
      squares[i] = 0.99 * squares[i] + 0.01 * slope * slope;
      const double size = std::sqrt(squares[i] / (1 - std::pow(0.99, t))) + 1e-8;
      const double rate = 0.03 * (6 - t) / 5;
      weights[i] -= static_cast<float>(rate * means[i] / (1 - std::pow(0.9, t)) / size);
    }
  }
  TrainingState state;
  train_slice(mlp, {5, 0.03, true}, 5, state);
  for (size_t i = 0; i < weights.size(); ++i) EXPECT_NEAR(state.numbers[i], weights[i], 1e-5);
}

TEST(Adam, RefusesAStateFromAnotherModel) {
  Mlp mlp({10, 3, 3, 2, 5});
  TrainingState state{1, std::vector<float>(12)};
  EXPECT_THROW(train_slice(mlp, {}, 2, state), std::invalid_argument);
}

TEST(OneUnitPerFact, RecallsExactlyAsManyFactsAsItHasUnits) {
  const Readout readout = one_unit_per_fact({200, 32, 16, 16, 0});
  EXPECT_EQ(readout.recalled, 32);
  EXPECT_DOUBLE_EQ(readout.firing, 1.0 / 200);
  EXPECT_EQ(readout.guesses[32], -1);
  EXPECT_EQ(one_unit_per_fact({5, 32, 16, 16, 0}).recalled, 5);
}

}  // namespace
}  // namespace mm
