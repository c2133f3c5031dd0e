// Fills the context with pairs, asks for some of them, and measures the article's ratio in every
// head.
#pragma once

#include <string>
#include <vector>

#include "model/model.hpp"

namespace mm::model {

/// Queries pooled so far. Each list has a number for each head, at layer × heads + head.
struct Lookups {
  int count = 0;
  std::vector<double> signal;        ///< The sum of the target's squared weights.
  std::vector<double> interference;  ///< The same for all other tokens but the first.
  std::vector<double> ratio;
  std::vector<double> weight;     ///< The target's mean.
  std::vector<double> sharpness;  ///< The mean.
};

/// Adds one query, with each layer's recorded `weights` and `sharpness`. Heads rest on the first
/// token when they have nothing to fetch, and its value is small, so it is no interference.
Lookups add_lookup(Lookups lookups, const std::vector<std::vector<float>>& weights,
                   const std::vector<std::vector<float>>& sharpness, int target);

struct LookUpRequest {
  /// Holds {name} and then {thing}.
  std::string line;
  std::vector<std::string> names;
  std::vector<std::string> words;
  /// More of them begin with the same ones, so a longer context is read only from where it grows.
  int pairs = 0;
  /// The most to ask.
  int questions = 0;
  /// Whether a few pairs are repeated before the question, to show that repeating has begun.
  bool reminded = false;
  /// For each trial, how many heads are blinded while the questions are asked again.
  std::vector<int> blind = {};
  /// How many of the latest tokens a blinded head still sees.
  int window = 1;
};

struct FirstQuestion {
  /// Each layer's weights, head by head, on its tokens.
  std::vector<std::vector<float>> weights;
  std::vector<std::string> tokens;
  int target = 0;
  std::string said;
};

struct LookedUp : Lookups {
  /// In the context.
  int tokens = 0;
  /// The questions whose likeliest next token is their word's first.
  int right = 0;
  FirstQuestion example;
  /// Those with most weight on the target, most first, as far as any trial blinds them.
  std::vector<Head> best;
  /// `right`, in each trial.
  std::vector<int> blinded;
};

Started<LookedUp> start_look_up(Model& model, const LookUpRequest& request);

struct ProseRequest {
  std::string text;
  std::vector<Head> blind;
  int window = 1;
};

/// How well the model foresees each token of a text after the first.
struct Foresight {
  int asked = 0;
  int right = 0;
  double bits = 0;  ///< The mean surprise.
};

Started<Foresight> start_prose(Model& model, const ProseRequest& request);

}  // namespace mm::model
