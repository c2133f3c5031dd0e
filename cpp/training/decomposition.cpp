#include "training/decomposition.hpp"

#include <cmath>
#include <cstdint>
#include <utility>

#include "checks.hpp"

namespace mm {
namespace {

/// A set of predicates, one bit each.
using PredicateSet = uint32_t;

int set_size(PredicateSet set) { return __builtin_popcount(set); }

/// What the rules so far say of each pair, laid out like `Database::answers`.
using Claims = std::vector<int>;

/// Terms for whatever the claims leave out or get wrong, one slice at a time. Within a slice,
/// pairs with the same answer and the same claim share a term.
std::vector<Term> slice_remainder(const Database& database, const Claims& claims, bool by_subject) {
  std::vector<Term> terms;
  const int slices = by_subject ? database.subjects : database.predicates;
  const int rows = by_subject ? database.predicates : database.subjects;
  for (int slice = 0; slice < slices; ++slice) {
    const size_t first = terms.size();
    for (int row = 0; row < rows; ++row) {
      const int pair = by_subject ? slice * rows + row : row * slices + slice;
      const int object = database.answers[pair];
      if (object == claims[pair]) continue;
      size_t at = first;
      while (at < terms.size() &&
             (terms[at].object != object || terms[at].instead_of != claims[pair])) {
        ++at;
      }
      if (at == terms.size()) {
        terms.push_back({{}, {}, object, claims[pair]});
        (by_subject ? terms[at].subjects : terms[at].predicates).push_back(slice);
      }
      (by_subject ? terms[at].predicates : terms[at].subjects).push_back(row);
    }
  }
  return terms;
}

std::vector<Term> shortest_remainder(const Database& database, const Claims& claims) {
  std::vector<Term> by_subject = slice_remainder(database, claims, true);
  std::vector<Term> by_predicate = slice_remainder(database, claims, false);
  return std::move(by_subject.size() < by_predicate.size() ? by_subject : by_predicate);
}

/// A subject's unclaimed facts, seen from one object.
struct Holder {
  int subject;
  PredicateSet open;     ///< All of them.
  PredicateSet answers;  ///< Those that the object answers.
};

/// For each object, the subjects with an unclaimed fact about it.
std::vector<std::vector<Holder>> open_holders(const Database& database, const Claims& claims) {
  std::vector<std::vector<Holder>> holders(database.objects);
  for (int subject = 0; subject < database.subjects; ++subject) {
    PredicateSet open = 0;
    for (int p = 0; p < database.predicates; ++p) {
      const int pair = subject * database.predicates + p;
      if (database.answers[pair] != kNoObject && claims[pair] == kNoObject) open |= 1U << p;
    }
    for (int p = 0; p < database.predicates; ++p) {
      if ((open >> p & 1U) == 0) continue;
      std::vector<Holder>& list = holders[database.answer(subject, p)];
      if (list.empty() || list.back().subject != subject) list.push_back({subject, open, 0});
      list.back().answers |= 1U << p;
    }
  }
  return holders;
}

/// Facts that a rule over `predicates` gets right for this subject less those it gets wrong, or
/// -1 if the subject stays out. A lenient rule takes subjects for whom it is at least half right.
int rule_gain(const Holder& holder, PredicateSet predicates, bool lenient) {
  const int right = set_size(holder.answers & predicates);
  const int wrong = set_size(predicates) - right;
  const bool joins = (predicates & ~holder.open) == 0 && wrong <= (lenient ? right : 0);
  return joins ? right - wrong : -1;
}

/// The rule over two or more predicates that gains most. It has no subjects if none is left.
Term best_rule(const Database& database, const Claims& claims, bool lenient) {
  const std::vector<std::vector<Holder>> holders = open_holders(database, claims);
  Term rule;
  PredicateSet predicates = 0;
  int best = 0;
  for (int object = 0; object < database.objects; ++object) {
    for (const Holder& example : holders[object]) {
      if (set_size(example.answers) < 2) continue;
      int gain = 0;
      for (const Holder& holder : holders[object]) {
        const int own = rule_gain(holder, example.answers, lenient);
        if (own > 0) gain += own;
      }
      if (gain <= best) continue;
      best = gain;
      rule.object = object;
      predicates = example.answers;
    }
  }
  if (best == 0) return rule;
  for (const Holder& holder : holders[rule.object]) {
    if (rule_gain(holder, predicates, lenient) >= 0) rule.subjects.push_back(holder.subject);
  }
  for (int p = 0; p < database.predicates; ++p) {
    if ((predicates >> p & 1U) != 0) rule.predicates.push_back(p);
  }
  return rule;
}

/// Adds rules one at a time and keeps the prefix that, with its remainder, is shortest.
std::vector<Term> search_rules(const Database& database, bool lenient) {
  // Regular facts pay off within a few rules; random ones never do.
  constexpr size_t kPatience = 24;
  Claims claims(database.answers.size(), kNoObject);
  std::vector<Term> rules;
  std::vector<Term> best = shortest_remainder(database, claims);
  for (size_t last_gain = 0; rules.size() < last_gain + kPatience;) {
    const Term rule = best_rule(database, claims, lenient);
    if (rule.subjects.empty()) break;
    for (const int subject : rule.subjects) {
      for (const int p : rule.predicates) claims[subject * database.predicates + p] = rule.object;
    }
    rules.push_back(rule);
    std::vector<Term> terms = shortest_remainder(database, claims);
    if (rules.size() + terms.size() >= best.size()) continue;
    for (const Term& kept : rules) terms.push_back(kept);
    best = std::move(terms);
    last_gain = rules.size();
  }
  return best;
}

/// Rules before exceptions, and among each the terms that cover most pairs first.
bool reads_before(const Term& a, const Term& b) {
  if ((a.instead_of == kNoObject) != (b.instead_of == kNoObject)) return a.instead_of == kNoObject;
  return a.subjects.size() * a.predicates.size() > b.subjects.size() * b.predicates.size();
}

}  // namespace

std::vector<Term> decompose(const Database& database) {
  check_database(database);
  std::vector<Term> terms = search_rules(database, false);
  std::vector<Term> with_exceptions = search_rules(database, true);
  if (with_exceptions.size() < terms.size()) terms = std::move(with_exceptions);
  // An insertion sort is stable and adds far less to the download than std::stable_sort.
  for (size_t i = 1; i < terms.size(); ++i) {
    for (size_t j = i; j > 0 && reads_before(terms[j], terms[j - 1]); --j) {
      std::swap(terms[j], terms[j - 1]);
    }
  }
  return terms;
}

ArgmaxCircle argmax_circle(int count) {
  check_range("count", count, 3, 64);
  ArgmaxCircle circle;
  circle.vectors.resize(count, 2);
  for (int i = 0; i < count; ++i) {
    circle.vectors(i, 0) = std::cos(2 * M_PI * i / count);
    circle.vectors(i, 1) = std::sin(2 * M_PI * i / count);
  }
  circle.scores = multiply(circle.vectors, circle.vectors.transpose());
  circle.winners = Matrix::Zero(count, count);
  for (int i = 0; i < count; ++i) {
    Eigen::Index winner = 0;
    circle.scores.row(i).maxCoeff(&winner);
    circle.winners(i, winner) = 1;
  }
  circle.score_rank = rank(circle.scores);
  circle.winner_rank = rank(circle.winners);
  return circle;
}

}  // namespace mm
