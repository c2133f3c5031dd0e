#include "training/runs.hpp"

#include <utility>

#include "training/adam.hpp"
#include "training/attention_learner.hpp"
#include "training/mlp.hpp"

namespace mm {
namespace {

Checkpoint advance_run(Learner& learner, const Schedule& schedule, double threshold,
                       const std::optional<Checkpoint>& from, int until) {
  TrainingState training = from ? TrainingState{from->step, from->state} : TrainingState{};
  train_slice(learner, schedule, until, training);
  const Score score = score_weights(learner, training.numbers.data(), threshold);
  const double facts = score.facts;
  return {.state = std::move(training.numbers),
          .step = training.step,
          .parameters = learner.parameters(),
          .loss = score.loss / facts,
          .recalled = score.recalled / facts,
          .confident = score.confident / facts};
}

}  // namespace

Checkpoint train_mlp(const MlpTask& task, const std::optional<Checkpoint>& from, int until) {
  Mlp mlp(task);
  return advance_run(mlp, {.steps = task.steps}, Score().threshold, from, until);
}

Readout read_mlp(const MlpTask& task, const std::vector<float>& state) {
  const Mlp mlp(task);
  return mlp.read(weights_in(state, mlp.parameters()));
}

Checkpoint train_layer(const Database& database, const LayerSettings& settings,
                       const std::optional<Checkpoint>& from, int until) {
  AttentionLearner learner(database, settings, settings.seed,
                           {settings.frozen_embeddings, settings.frozen_attention});
  return advance_run(learner, {.steps = settings.steps, .decays = true}, settings.threshold, from,
                     until);
}

LayerAnswers ask_layer(const Database& database, const LayerSettings& settings,
                       const std::vector<float>& state) {
  const LayerLayout layout(database, settings);
  return ask_every_pair(database, layout, weights_in(state, layout.parameters()));
}

LayerSize layer_size(const Database& database, const LayerSettings& settings) {
  const LayerLayout layout(database, settings);
  return {layout.parameters(), layout.head_rank_bound(), layout.width_rank_bound(),
          layout.rank_bound()};
}

}  // namespace mm
