#include "training/database.hpp"

#include <algorithm>
#include <bitset>
#include <stdexcept>

#include "checks.hpp"
#include "matrix.hpp"
#include "sampling/random.hpp"

namespace mm {
namespace {

void check_database_axes(int subjects, int predicates, int objects) {
  check_range("subjects", subjects, 1, kMostSubjects);
  check_range("predicates", predicates, 1, kMostPredicates);
  check_range("objects", objects, 1, kMostObjects);
}

/// The tensor cut along one axis. `answer(slice, row)` is the object in that row of that slice.
struct Slicing {
  const Database& database;
  bool by_subject;

  int slices() const { return by_subject ? database.subjects : database.predicates; }
  int rows() const { return by_subject ? database.predicates : database.subjects; }
  int answer(int slice, int row) const {
    return by_subject ? database.answer(slice, row) : database.answer(row, slice);
  }
};

/// A slice has at most one 1 in each row, so its rank is its number of distinct objects.
int summed_slice_ranks(const Slicing& cut) {
  int total = 0;
  for (int slice = 0; slice < cut.slices(); ++slice) {
    std::bitset<kMostObjects> seen;
    for (int row = 0; row < cut.rows(); ++row) {
      if (cut.answer(slice, row) != kNoObject) seen[cut.answer(slice, row)] = true;
    }
    total += static_cast<int>(seen.count());
  }
  return total;
}

/// Rank of the matrix whose rows are whole slices, through its much smaller Gram matrix.
int flattened_rank(const Slicing& cut) {
  Matrix overlaps(cut.slices(), cut.slices());
  for (int a = 0; a < cut.slices(); ++a) {
    for (int b = 0; b <= a; ++b) {
      int shared = 0;
      for (int row = 0; row < cut.rows(); ++row) {
        const int object = cut.answer(a, row);
        if (object != kNoObject && object == cut.answer(b, row)) ++shared;
      }
      overlaps(a, b) = overlaps(b, a) = shared;
    }
  }
  return rank(overlaps);
}

/// No pair has two objects, so the objects' slices never overlap and are independent.
int objects_in_use(const Database& database) {
  std::bitset<kMostObjects> seen;
  for (const int object : database.answers) {
    if (object != kNoObject) seen[object] = true;
  }
  return static_cast<int>(seen.count());
}

}  // namespace

int Database::facts() const {
  return static_cast<int>(answers.size() - std::count(answers.begin(), answers.end(), kNoObject));
}

void check_database(const Database& database) {
  check_database_axes(database.subjects, database.predicates, database.objects);
  const int pairs = database.subjects * database.predicates;
  if (static_cast<int>(database.answers.size()) != pairs) {
    throw std::invalid_argument("answers must hold one entry for each of the " +
                                format_number(pairs) + " pairs, not " +
                                format_number(static_cast<double>(database.answers.size())));
  }
  for (const int object : database.answers) {
    check_range("answers", object, kNoObject, database.objects - 1);
  }
  check_range("facts", database.facts(), 1, kMostFacts);
}

Database random_database(const RandomDatabase& recipe) {
  check_database_axes(recipe.subjects, recipe.predicates, recipe.objects);
  check_range("facts", recipe.subjects * recipe.predicates, 1, kMostFacts);
  if (recipe.own_objects) check_range("objects", recipe.objects, recipe.predicates, kMostObjects);

  const int choices = recipe.own_objects ? recipe.objects / recipe.predicates : recipe.objects;
  Random random(recipe.seed, kDatabaseStream);
  Database database{recipe.subjects, recipe.predicates, recipe.objects, {}};
  for (int subject = 0; subject < recipe.subjects; ++subject) {
    for (int predicate = 0; predicate < recipe.predicates; ++predicate) {
      const int first = recipe.own_objects ? predicate * choices : 0;
      database.answers.push_back(first + random.below(choices));
    }
  }
  return database;
}

RankBounds rank_bounds(const Database& database) {
  check_database(database);
  const Slicing by_subject{database, true};
  const Slicing by_predicate{database, false};
  RankBounds bounds;
  bounds.facts = database.facts();
  bounds.by_subject = summed_slice_ranks(by_subject);
  bounds.by_predicate = summed_slice_ranks(by_predicate);
  bounds.upper = std::min(bounds.by_subject, bounds.by_predicate);
  bounds.lower = std::max(
      {flattened_rank(by_subject), flattened_rank(by_predicate), objects_in_use(database)});
  return bounds;
}

}  // namespace mm
