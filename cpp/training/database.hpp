#pragma once

#include <cstdint>
#include <vector>

namespace mm {

constexpr int kMostSubjects = 256;
constexpr int kMostPredicates = 16;
constexpr int kMostObjects = 256;
constexpr int kMostFacts = 2048;

struct FactLimits {
  int facts = kMostFacts;
  int subjects = kMostSubjects;
  int predicates = kMostPredicates;
  int objects = kMostObjects;
};

/// Stands where a subject has no object for a predicate.
constexpr int kNoObject = -1;

/// Facts (subject, predicate, object), with at most one object for each pair.
struct Database {
  int subjects = 0;
  int predicates = 0;
  int objects = 0;
  /// One row of predicates for each subject, holding an object or `kNoObject`.
  std::vector<int> answers;

  int answer(int subject, int predicate) const { return answers[subject * predicates + predicate]; }
  int facts() const;
};

/// Throws unless the database holds a fact, is consistent and is within the limits above.
void check_database(const Database& database);

/// By default, the 320 facts of the reference run.
struct RandomDatabase {
  int subjects = 80;
  int predicates = 4;
  int objects = 32;
  /// Splits the objects evenly among the predicates, instead of sharing them all.
  bool own_objects = false;
  uint32_t seed = 0;
};

/// Gives every pair a uniformly drawn object. More subjects extend the same database.
Database random_database(const RandomDatabase& recipe);

/// Bounds on the rank of the tensor that is 1 at each fact and 0 elsewhere.
struct RankBounds {
  int facts = 0;
  int lower = 0;         ///< The largest rank among the three flattenings.
  int upper = 0;         ///< The smaller of the two sums below.
  int by_subject = 0;    ///< The ranks of the subjects' slices, summed.
  int by_predicate = 0;  ///< The ranks of the predicates' slices, summed.
};

RankBounds rank_bounds(const Database& database);

}  // namespace mm
