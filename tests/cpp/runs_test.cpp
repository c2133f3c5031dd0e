// Training as the page drives it: a slice at a time, with the state carried between slices.
#include "training/runs.hpp"

#include <gtest/gtest.h>

#include <optional>
#include <stdexcept>

#include "training/methods.hpp"

namespace mm {
namespace {

CapacitySearch search_to_the_end(const char* method, const MlpTask& task) {
  std::optional<CapacitySearch> search;
  while (!search || !search->done) search = search_capacity(find_method(method), task, search);
  return *search;
}

TEST(CapacitySearch, AUnitForEachFactHoldsAsManyFactsAsUnits) {
  for (const int units : {1, 7, 20}) {
    const CapacitySearch search = search_to_the_end("unit-per-fact", {.units = units});
    EXPECT_EQ(search.held, units);
    EXPECT_EQ(search.parameters, units * (16 + 16));
  }
}

TEST(CapacitySearch, BracketsWhatATrainedLayerHolds) {
  MlpTask task = {.units = 4, .dim = 8, .classes = 4, .steps = 150};
  const CapacitySearch search = search_to_the_end("trained", task);
  EXPECT_GT(search.held, task.units);
  EXPECT_LE(search.failed - search.held, 1 + (search.held / 32));
  const auto recalled = [&](int memories) {
    task.memories = memories;
    return read_mlp(task, train_mlp(task, std::nullopt, task.steps).state).recalled;
  };
  EXPECT_GE(recalled(search.held), kHeldShare * search.held);
  EXPECT_LT(recalled(search.failed), kHeldShare * search.failed);
}

TEST(CapacitySearch, OnlyAConstructionCanBeBuiltAtOnce) {
  EXPECT_EQ(construct_mlp(find_method("unit-per-fact"), {.memories = 9, .units = 4}).recalled, 4);
  EXPECT_THROW(construct_mlp(find_method("trained"), {}), std::invalid_argument);
  EXPECT_THROW(find_method("guessed"), std::invalid_argument);
}

TEST(LayerRun, EndsOnTheSameBitsHoweverItIsSlicedAndAnswersAsItScored) {
  const Database database = random_database({.subjects = 6, .predicates = 2, .objects = 4});
  LayerSettings settings;
  settings.steps = 60;
  const Checkpoint start = train_layer(database, settings, std::nullopt, 0);
  const Checkpoint end =
      train_layer(database, settings, train_layer(database, settings, start, 7), 60);
  EXPECT_EQ(end.state, train_layer(database, settings, std::nullopt, 60).state);
  EXPECT_LT(end.loss, start.loss / 2);
  EXPECT_EQ(end.parameters, layer_size(database, settings).parameters);

  const LayerAnswers answers = ask_layer(database, settings, end.state);
  int right = 0;
  for (int pair = 0; pair < 12; ++pair) {
    right += answers.candidates[pair * answers.listed] == database.answers[pair] ? 1 : 0;
  }
  EXPECT_DOUBLE_EQ(end.recalled, right / 12.0);
  EXPECT_THROW(ask_layer(database, settings, {1, 2, 3}), std::invalid_argument);
}

}  // namespace
}  // namespace mm
