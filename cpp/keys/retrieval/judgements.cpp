#include "keys/retrieval/judgements.hpp"

#include <algorithm>
#include <map>

#include "checks.hpp"
#include "keys/retrieval/scores.hpp"
#include "keys/similarity_kernel.hpp"

namespace mm {

std::vector<int> Judged::exempt(int from, int to) const {
  std::vector<int> places;
  for (const Answer& answer : answers) {
    if (answer.place >= from && answer.place < to) places.push_back(answer.place);
  }
  if (own >= from && own < to) places.push_back(own);
  std::sort(places.begin(), places.end());
  return places;
}

Judged Judged::renumbered(const std::function<int(int)>& place_of) const {
  Judged moved = *this;
  for (Answer& answer : moved.answers) answer.place = place_of(answer.place);
  if (own >= 0) moved.own = place_of(own);
  return moved;
}

void Judged::put_nearest_first(const float* query, const FloatMatrix& keys) {
  const auto similarity = [&](const Answer& answer) {
    return exact_dot(query, &keys(answer.place, 0), static_cast<int>(keys.cols()));
  };
  const auto further = [&](const Answer& a, const Answer& b) {
    return similarity(a) < similarity(b);
  };
  std::swap(answers[0], *std::max_element(answers.begin(), answers.end(), further));
}

void Judgements::check(int queries, int key_count) const {
  check_count("the number of answers", ends.empty() ? keys.size() : ends.size(), queries);
  for (int query = 0; query < queries; ++query) {
    check_range("the end of a query's answers", start(query + 1), start(query),
                static_cast<double>(keys.size()));
  }
  if (!grades.empty()) check_count("the number of grades", grades.size(), keys.size());
  if (!own.empty()) check_count("the number of own keys", own.size(), queries);
  for (const double given : grades) check_range("a grade", given, -1e6, 1e6);
  for (const std::vector<int>* rows : {&keys, &own}) {
    for (const int row : *rows) check_whole("an answer", row, -1, key_count - 1);
  }
}

std::vector<int> Judgements::answers_of(int query) const {
  std::vector<int> rows;
  for (int i = start(query); i < start(query + 1); ++i) {
    if (grade(i) > 0) rows.push_back(keys[i]);
  }
  return rows;
}

Judged Judgements::of(int query, const std::vector<int>& places) const {
  std::map<int, int> found;
  std::vector<double> losses;
  for (int i = start(query); i < start(query + 1); ++i) {
    if (!(grade(i) > 0)) continue;
    if (keys[i] >= 0 && places[keys[i]] >= 0) found[places[keys[i]]] = i;
    losses.push_back(-static_cast<float>(grade(i)));
  }
  Judged judged;
  for (const auto& [place, i] : found)
    judged.answers.push_back({place, static_cast<float>(grade(i))});
  if (own[query] >= 0 && !found.contains(places[own[query]])) judged.own = places[own[query]];
  std::sort(losses.begin(), losses.end());
  for (const double loss : losses) judged.ideal_gain += discounted(-loss, judged.relevant++);
  return judged;
}

}  // namespace mm
