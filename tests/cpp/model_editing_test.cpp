// Writing to a tiny model, and looking inside it, against plain arithmetic in doubles.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "model/edit/least_squares.hpp"
#include "model/probe/attribution.hpp"
#include "model/probe/look_up.hpp"
#include "model/value_search.hpp"
#include "sampling/random.hpp"
#include "tiny_model.hpp"

namespace mm::model {
namespace {

std::vector<float> some_numbers(int count, int seed, double size = 1) {
  Random random(seed, 0);
  std::vector<float> numbers(count);
  for (float& number : numbers) number = static_cast<float>(size * random.normal());
  return numbers;
}

Write some_write(int layer, int seed) {
  return {layer, some_numbers(kTiny.units, seed, 0.1), some_numbers(kTiny.width, seed + 100)};
}

TEST(Write, EqualsTheSameChangeToTheWeights) {
  PlainModel llama(kTiny);
  const std::vector<Write> writes = {some_write(1, 1), some_write(0, 2), some_write(1, 3),
                                     some_write(2, 4)};
  const Inquiry inquiry = {.tokens = some_tokens(12)};
  for (const Write& write : writes) llama.change_weights(write);
  EXPECT_LT(worst_error(llama, inquiry, writes), kRoundingError);
  EXPECT_GT(worst_error(llama, inquiry), 0.5);
}

TEST(Write, LeavesNoTraceInTheCacheForOtherWritesOrNone) {
  const PlainModel llama(kTiny);
  const std::vector<std::vector<Write>> sets = {
      {}, {some_write(0, 1)}, {some_write(0, 2)}, {some_write(1, 1)}};
  KvCache cache;
  for (int length = 5; length < 20; ++length) {
    const std::vector<Write>& writes = sets[length % sets.size()];
    const Inquiry inquiry = {.tokens = some_tokens(length), .top = 5};
    EXPECT_EQ(ask_all(llama.weights, cache, {inquiry}, writes)[0].probabilities,
              ask_afresh(llama.weights, inquiry, writes).probabilities);
  }
  const uint64_t variant = fingerprint(checked_writes(kTiny, sets[3]));
  EXPECT_EQ(cache.start_of(some_tokens(19), kTiny.layers, false, variant).tokens.size(), 19);
}

TEST(Write, IsRefusedIfItDoesNotFit) {
  Write broken = some_write(0, 1);
  broken.value[3] = NAN;
  for (const Write& write : {some_write(3, 1), Write{0, {1}, {1}}, broken}) {
    EXPECT_THROW(checked_writes(kTiny, {write}), std::invalid_argument);
  }
}

TEST(Write, OfSeveralPairsIsEachOfThem) {
  const PlainModel llama(kTiny);
  Write both = some_write(1, 1);
  const Write second = some_write(1, 2);
  both.key.insert(both.key.end(), second.key.begin(), second.key.end());
  both.value.insert(both.value.end(), second.value.begin(), second.value.end());
  const Inquiry inquiry = {.tokens = some_tokens(9), .top = 5};
  EXPECT_EQ(ask_afresh(llama.weights, inquiry, {both}).probabilities,
            ask_afresh(llama.weights, inquiry, {some_write(1, 1), second}).probabilities);
}

Inquiry with_value(const Example& example, int layer, const std::vector<float>& value) {
  Inquiry inquiry = taped_inquiry(kTiny, example, layer);
  inquiry.replace = {{{&activation_of(Hook::kMlp), layer, example.token}, value, 0, true}};
  return inquiry;
}

/// Of each token of the answer.
Doubles plain_log_odds(const PlainModel& llama, const Example& example, int layer,
                       const std::vector<float>& value) {
  const PlainModel::Run run = llama.run(with_value(example, layer, value));
  Doubles odds;
  for (size_t token = example.tokens.size() - 1; const int id : example.answer) {
    const Doubles& logits = run.at({Hook::kLogits, kTiny.layers - 1})[token++];
    double rivals = -std::exp(logits[id]);
    for (const double logit : logits) rivals += std::exp(logit);
    odds.push_back(logits[id] - std::log(rivals));
  }
  return odds;
}

TEST(Backward, MatchesFiniteDifferences) {
  // The last model's vocabulary takes more than one strip of the transposed product.
  ModelConfig wide = kTiny;
  wide.tied = false;
  wide.vocabulary = 421;
  const std::vector<Example> examples = {{some_tokens(6), {3, 40, 17}, 2, 1},
                                         {some_tokens(3, 2), {9}, 2, 2},
                                         {some_tokens(4, 3), {5, 5}, 0, 3}};
  std::vector<ModelConfig> configs = tiny_families();
  configs.push_back(wide);
  for (const ModelConfig& config : configs) {
    SCOPED_TRACE(config.architecture->name);
    PlainModel llama(config);
    const std::vector<Write> writes = {some_write(1, 1), some_write(2, 2)};
    for (const Write& write : writes) llama.change_weights(write);
    const std::vector<Write> padded_writes = checked_writes(config, writes);
    for (int layer = 0; layer < config.layers; ++layer) {
      const std::vector<float> value = some_numbers(config.width, 7, 0.25);
      std::vector<Inquiry> inquiries;
      for (const Example& example : examples)
        inquiries.push_back(with_value(example, layer, value));
      KvCache cache;
      Backward backward(llama.weights, padded_writes, examples, layer,
                        ask_all(llama.weights, cache, inquiries, writes));
      while (!backward.done()) backward.step();

      const auto loss = [&](const std::vector<float>& at) {
        double sum = 0;
        for (int i = 0; const Outcome& outcome : backward.outcomes()) {
          const Doubles odds = plain_log_odds(llama, examples[i++], layer, at);
          sum -= std::inner_product(odds.begin(), odds.end(), outcome.wanted.begin(), 0.0);
        }
        return sum;
      };
      Doubles gradients;
      for (size_t i = 0; i < value.size(); ++i) {
        std::vector<float> above = value;
        std::vector<float> below = value;
        above[i] += 1e-3F;
        below[i] -= 1e-3F;
        gradients.push_back((loss(above) - loss(below)) / (above[i] - below[i]));
      }
      std::vector<float> gradient(padded(config.width));
      for (int i = 0; i < 3; ++i) backward.add_gradient(i, {}, gradient);
      gradient.resize(config.width);
      EXPECT_GT(length_of_doubles(gradients), 0.1);
      EXPECT_LT(relative_error(gradient, gradients), kRoundingError) << layer;
      double log_probability = 0;
      for (const double odds : plain_log_odds(llama, examples[0], layer, value))
        log_probability -= std::log1p(std::exp(-odds));
      EXPECT_NEAR(std::log(backward.outcomes()[0].probability), log_probability, 0.01);
    }
  }
}

struct Found {
  Doubles probabilities;
  std::vector<float> value;
};

Found searched(const Weights& weights, const Goal& goal) {
  KvCache cache;
  ValueSearch search(weights, cache, goal);
  while (!search.step().done) {
  }
  return {search.step().probabilities, search.value(0)};
}

TEST(ValueSearch, StopsOnceTheAnswerLeadsWithAValueThatMakesItDoSo) {
  const PlainModel llama(kTiny);
  const Example example = {some_tokens(5), {7}, 4, 1};
  const Found found = searched(llama.weights, {.examples = {example}, .layer = 1});
  EXPECT_LT(found.probabilities.front(), 0.1);
  const Doubles logits =
      llama.run(with_value(example, 1, found.value)).at({Hook::kLogits, 2}).back();
  Doubles sorted = logits;
  std::sort(sorted.rbegin(), sorted.rend());
  EXPECT_NEAR(logits[7] - sorted[1], 1.4, 0.41);
  EXPECT_NEAR(1 / (1 + std::exp(-plain_log_odds(llama, example, 1, found.value)[0])),
              found.probabilities.back(), 0.01);
}

TEST(ValueSearch, NeverOutgrowsTheStream) {
  const PlainModel llama(kTiny);
  const Goal goal = {.examples = {{some_tokens(5), {7}, 4, 100}}, .layer = 1};
  const std::vector<float> value = searched(llama.weights, goal).value;
  const Doubles stream = llama.run({.tokens = some_tokens(5)}).at({Hook::kResidual, 1})[4];
  EXPECT_NEAR(length_of_doubles({value.begin(), value.end()}) / length_of_doubles(stream), 1, 0.01);
}

TEST(ValueSearch, GivesUpWithNothingWhereNoLayerCanCarryTheValue) {
  const PlainModel llama(kTiny);
  const Found found = searched(llama.weights, {.examples = {{some_tokens(5), {7}, 2}}, .layer = 2});
  EXPECT_EQ(found.probabilities.size(), 1);
  EXPECT_EQ(found.value, std::vector<float>(kTiny.width));
}

/// More than two strips of the Gram matrix, and not a whole number of them.
constexpr int kKeyWidth = 150;

Keys some_keys(int count, int seed) {
  Keys keys;
  for (int i = 0; i < count; ++i) keys.push_back(some_numbers(kKeyWidth, (1000 * seed) + i));
  return keys;
}

Keys solved(LeastSquares& solver, const Penalties& fit) {
  for (;;) {
    if (const auto duals = solver.least_squares(fit)) return *duals;
  }
}

std::vector<int> in_turn(int count, int values) {
  std::vector<int> which(count);
  for (int i = 0; i < count; ++i) which[i] = i % values;
  return which;
}

TEST(LeastSquares, LeastSquaresGivesEachKeyItsValueAndOldKeysNothingWhileThereIsRoom) {
  const Keys fresh = some_keys(60, 1);
  const Keys old = some_keys(70, 2);
  LeastSquares solver(kKeyWidth, 3);
  solver.add_new(fresh, in_turn(60, 3));
  solver.add_old(old);
  const Keys duals = solved(solver, {1, 1e-9});
  for (int value = 0; value < 3; ++value) {
    for (int i = 0; i < 60; ++i)
      EXPECT_NEAR(dot_in_doubles(duals[value], fresh[i]), i % 3 == value ? 1 : 0, 1e-5);
    for (const auto& key : old) EXPECT_NEAR(dot_in_doubles(duals[value], key), 0, 1e-5);
  }
  EXPECT_GT(std::abs(dot_in_doubles(solved(solver, {0, 1e-9})[0], old[0])), 1e-2);
}

TEST(LeastSquares, PastThatLeastSquaresLeavesNoSlopeInItsLoss) {
  const Keys fresh = some_keys(200, 1);
  const Keys old = some_keys(90, 2);
  LeastSquares solver(kKeyWidth, 2);
  solver.add_new({fresh.begin(), fresh.begin() + 64}, in_turn(64, 2));
  solver.add_new({fresh.begin() + 64, fresh.end()}, in_turn(136, 2));
  solver.add_old(old);
  const std::vector<float> dual = solved(solver, {3, 0.2})[1];
  double energy = 0;
  for (const auto& key : fresh) energy += dot_in_doubles(key, key) / 200;
  for (int d = 0; d < kKeyWidth; ++d) {
    double slope = 0.2 * energy * dual[d];
    for (int i = 0; i < 200; ++i) slope += (dot_in_doubles(dual, fresh[i]) - (i % 2)) * fresh[i][d];
    for (const auto& key : old) slope += 3 * dot_in_doubles(dual, key) * key[d];
    EXPECT_NEAR(slope, 0, 1e-4);
  }
}

TEST(LeastSquares, TheOuterProductLeaksByTheCosine) {
  LeastSquares solver(2, 2);
  const Keys keys = {{2, 0}, {1, std::sqrt(3.0F)}};
  solver.add_new(keys, {0, 1});
  const Keys duals = solver.outer_product();
  const Overlaps found = overlaps({0, duals[0], {3, 4}}, keys);
  EXPECT_NEAR(found.cosines[1], 0.5, 1e-6);
  EXPECT_EQ(found.weights, Doubles({1, 0.5}));
  EXPECT_NEAR(read_error({{0, duals[0], {3, 0}}, {0, duals[1], {0, 3}}}, keys, {0, 1}), 0.25, 1e-6);
  EXPECT_THROW(solver.add_new({{0, 0}}, {0}), std::invalid_argument);
}

TEST(Crowding, RandomKeysFillTheirDimensions) {
  const Crowding random = crowding(some_keys(100, 1));
  EXPECT_NEAR(random.effective_dim, kKeyWidth, 10);
  EXPECT_NEAR(random.mean_cosine, 0, 0.005);
  EXPECT_NEAR(crowding({{1, 0}, {3, 3}}).effective_dim, 2, 1e-9);
}

TEST(Units, ContributeTheirActivationTimesTheirValuesEffectOnTheLogit) {
  const PlainModel llama(kTiny);
  const PlainModel::Run run = llama.run({.tokens = some_tokens(6)});
  const auto last = [&](Hook hook, int layer) {
    const Doubles& numbers = run.at({hook, layer}).back();
    return std::vector<float>(numbers.begin(), numbers.end());
  };
  const int answer = 11;
  const Contributions found = contributions(
      llama.weights, {last(Hook::kUnits, 0), last(Hook::kUnits, 1), last(Hook::kUnits, 2)},
      last(Hook::kResidual, 2), answer, 5);

  const std::vector<float> logits = last(Hook::kLogits, 2);
  EXPECT_NEAR(found.logit,
              logits[answer] - (std::accumulate(logits.begin(), logits.end(), 0.0) / 61), 1e-3);
  const double scale =
      std::sqrt(kTiny.width) / length_of_doubles(run.at({Hook::kResidual, 2}).back());
  const Doubles& embedding = llama.tensor("model.embed_tokens");
  const Doubles& down = llama.tensor("model.layers.1.mlp.down_proj");
  for (int unit = 0; unit < kTiny.units; ++unit) {
    Doubles effects(61);
    for (int i = 0; i < 61 * kTiny.width; ++i) {
      const int d = i % kTiny.width;
      effects[i / kTiny.width] +=
          embedding[i] * llama.tensor("model.norm")[d] * down[(d * kTiny.units) + unit];
    }
    const double effect =
        effects[answer] - (std::accumulate(effects.begin(), effects.end(), 0.0) / 61);
    EXPECT_NEAR(found.each[kTiny.units + unit], scale * last(Hook::kUnits, 1)[unit] * effect, 1e-3);
    const auto [lowest, highest] = std::minmax_element(effects.begin(), effects.end());
    const int best = static_cast<int>(highest - effects.begin());
    EXPECT_EQ(top_tokens(llama.weights, 1, unit, false, best, 1).ahead, 0);
    EXPECT_EQ(top_tokens(llama.weights, 1, unit, true, best, 1).ahead, 60);
    EXPECT_EQ(top_tokens(llama.weights, 1, unit, true, best, 1).ids[0], lowest - effects.begin());
  }
  std::vector<float> sorted = found.each;
  std::sort(sorted.rbegin(), sorted.rend());
  for (int i = 0; i < 5; ++i) EXPECT_EQ(found.each[found.strongest[i]], sorted[i]);
}

TEST(Units, OfGpt2AddUpWithTheRestOfTheStreamToTheLogit) {
  const ModelConfig config = tiny_families()[3];
  ASSERT_EQ(config.architecture->norm, NormKind::kLayer);
  const PlainModel plain(config);
  const auto found_after = [&](const Inquiry& inquiry) {
    const PlainModel::Run run = plain.run(inquiry);
    const auto last = [&](Hook hook, int layer) {
      const Doubles& numbers = run.at({hook, layer}).back();
      return std::vector<float>(numbers.begin(), numbers.end());
    };
    const Contributions found = contributions(
        plain.weights, {last(Hook::kUnits, 0), last(Hook::kUnits, 1), last(Hook::kUnits, 2)},
        last(Hook::kResidual, 2), 11, 1);
    const std::vector<float> logits = last(Hook::kLogits, 2);
    EXPECT_NEAR(found.logit, logits[11] - (std::accumulate(logits.begin(), logits.end(), 0.0) / 61),
                1e-3);
    std::vector<float> stream = last(Hook::kResidual, 2);
    stream.resize(padded(config.width));
    return std::pair(found, plain.weights.final_norm.scale_for(stream.data()));
  };
  // Apart from the norm's bias and scale, the logit loses just what a silenced last unit gave.
  Inquiry inquiry = {.tokens = some_tokens(6)};
  const auto [whole, scale] = found_after(inquiry);
  const auto last_layer = std::span(whole.each).last(config.units);
  const auto unit = static_cast<int>(std::ranges::max_element(last_layer) - last_layer.begin());
  inquiry.replace = {{{&activation_of(Hook::kUnits), 2, 5}, {0}, unit}};
  const auto [without, new_scale] = found_after(inquiry);
  inquiry.replace = {{{&activation_of(Hook::kResidual), 2, 5}, std::vector<float>(config.width)}};
  const double bias = found_after(inquiry).first.logit;
  EXPECT_GT(last_layer[unit], 0.05);
  EXPECT_NEAR(whole.logit - bias - ((without.logit - bias) * scale / new_scale), last_layer[unit],
              1e-3);
}

TEST(Lookups, PoolSquaresBeforeDividingAndLeaveOutTheFirstToken) {
  Lookups lookups = add_lookup({}, {{0.3F, 0.4F, 0.3F, 0, 0.5F, 0.5F}}, {{10, 20}}, 1);
  EXPECT_NEAR(lookups.ratio[0], 0.75, 1e-6);
  EXPECT_NEAR(lookups.ratio[1], 1, 1e-6);
  lookups = add_lookup(lookups, {{0.7F, 0, 0.3F, 0, 1, 0, 0, 0}}, {{30, 20}}, 2);
  EXPECT_NEAR(lookups.ratio[0], 0.6, 1e-6);
  EXPECT_NEAR(lookups.weight[0], 0.35, 1e-6);
  EXPECT_EQ(lookups.sharpness, Doubles({20, 20}));
}

TEST(Shuffled, HoldsEachNumberOnceInAnOrderThatTheSeedChooses) {
  std::vector<int> order = shuffled(50, 1, 0);
  EXPECT_EQ(order, shuffled(50, 1, 0));
  EXPECT_NE(order, shuffled(50, 2, 0));
  std::sort(order.begin(), order.end());
  EXPECT_EQ(order, in_turn(50, 50));
}

}  // namespace
}  // namespace mm::model
