// Writes ever more invented facts into one MLP, and tests what the model then knows.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/edit/least_squares.hpp"
#include "model/edit/phrases.hpp"
#include "model/edit/sentence.hpp"
#include "model/model.hpp"
#include "model/world/estimate.hpp"
#include "model/world/gazetteer.hpp"

namespace mm::model {

struct FillMethod {
  const char* name;
  /// The outer product has none.
  std::optional<Penalties> penalties;
};

const std::vector<FillMethod>& all_fill_methods();
const FillMethod& find_fill_method(const std::string& name);

struct InventedFacts {
  /// With {} for an invented name.
  std::string pattern;
  int layer = 0;
  /// The same seed gives the same names, in the same order, whatever their number.
  uint32_t seed = 0;
};

struct FillValueRequest : InventedFacts {
  std::string answer;
  int names = 1;
};

/// One value that gives the answer for each of some invented names.
Started<std::vector<float>> start_fill_value(Model& model, const FillValueRequest& request);

struct FillAnswer {
  /// Of one token.
  std::string answer;
  std::vector<float> value;
};

struct FillRequest : InventedFacts {
  /// The facts take these in turn.
  std::vector<FillAnswer> answers;
  /// Rising.
  std::vector<int> sizes;
  /// Prompts that are asked before the writing and after.
  Texts probes;
  /// Real towns. Those that the model places at first are asked again at each size.
  Quiz quiz = {};
  std::vector<Town> towns = {};
};

struct FillPoint {
  const FillMethod* store = nullptr;
  int facts = 0;
  int tested = 0;
  /// How many of those get their own answer as the likeliest token.
  int recalled = 0;
  /// Their share of all that were written.
  Estimate share = {};
  /// What the answers tell of all the facts, at least, for each number in the matrix.
  double bits_per_parameter = 0;
  /// The country that each old town gets now, and how many of them are right.
  std::vector<int> countries = {};
  int kept = 0;
  /// Of what the matrix gives their keys: squared misses over squared values.
  double read_error = 0;
  /// Each probe's likeliest token now.
  std::vector<Candidate> probes = {};
};

struct Fill {
  std::vector<FillPoint> points;
  /// Each probe's likeliest token before.
  std::vector<Candidate> probes;
  /// The places in the request of the towns that it knew.
  std::vector<int> old_towns;
  /// The first few.
  Texts names;
  std::optional<Crowding> crowding;
  int old_keys = 0;
};

Started<Fill> start_fill(Model& model, const FillRequest& request);

// Names of two tokens that the model has never met, put together from its own vocabulary.

struct Invented : Sentence {
  std::string name;
};

/// Adds the stages that put `count` names in `into`. Every argument must outlive them.
void add_invented(Operation& operation, const Model& model, const InventedFacts& facts, int count,
                  std::vector<Invented>& into);

}  // namespace mm::model
