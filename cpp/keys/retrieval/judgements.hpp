// Which keys answer each query, and how well.
#pragma once

#include <functional>
#include <vector>

#include "matrix.hpp"
#include "serial.hpp"

namespace mm {

struct Answer {
  int place = 0;
  float grade = 1;

  MM_SERIALISED(place, grade)
};

/// One query's judgements, by the keys' places among those that are searched.
struct Judged {
  std::vector<Answer> answers;
  int own = -1;  ///< The key that is the query itself, which it passes over.
  // These two count answers that are missing from the keys too, as trec_eval does.
  int relevant = 0;
  double ideal_gain = 0;

  /// The places from `from` up to `to` that are no wrong keys, ascending.
  [[nodiscard]] std::vector<int> exempt(int from, int to) const;
  /// `place_of` gives a negative number for a key that is absent.
  [[nodiscard]] Judged renumbered(const std::function<int(int)>& place_of) const;
  void put_nearest_first(const float* query, const FloatMatrix& keys);

  MM_SERIALISED(answers, own, relevant, ideal_gain)
};

/// Every query's judgements, end to end.
struct Judgements {
  /// Rows of the keys, or −1 for a document that is not among them.
  std::vector<int> keys;
  /// Where each query's stop. Without them, each query has one.
  std::vector<int> ends = {};
  /// A key whose grade is not above 0 is no answer. Without them, all are 1.
  std::vector<double> grades = {};
  /// For each query, the row with its id, or −1. Without them, it is the row with its numbers.
  std::vector<int> own = {};
  /// The ids are bare numbers, which may agree by chance. An own key must then have the query's
  /// direction too.
  bool numbered = false;

  /// Throws std::invalid_argument unless they fit so many queries and keys.
  void check(int queries, int key_count) const;
  [[nodiscard]] bool judges(int query) const { return start(query + 1) > start(query); }
  [[nodiscard]] std::vector<int> answers_of(int query) const;
  /// `places` has each row's, or −1 if it was left out. Rows may share one.
  [[nodiscard]] Judged of(int query, const std::vector<int>& places) const;

 private:
  [[nodiscard]] int start(int query) const {
    return ends.empty() || query == 0 ? query : ends[query - 1];
  }
  [[nodiscard]] double grade(int i) const { return grades.empty() ? 1 : grades[i]; }
};

}  // namespace mm
