#include "keys/analysis/analysis.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace mm {

Analysing::Analysing(const GivenRows& keys, const AnalysisSettings& settings)
    : keys_(keys), setup_(settle_analysis(settings, keys.dim, keys.numbers)) {
  then([this] { check_queries(); });
  then([this] { add_survey(*this, keys_, survey_); });
  then([this] { plan_rounds(); });
}

// The amount of work is not known until the survey has counted the rows.
void Analysing::plan_rounds() {
  const auto count = static_cast<int>(survey_.rows.size());
  const auto distinct = static_cast<int>(survey_.distinct.size());
  result.dim = static_cast<int>(keys_.dim);
  result.zero_rows = keys_.count() - count;
  if (count < 2) {
    throw std::invalid_argument("data must hold at least 2 keys, not " + std::to_string(count) +
                                (result.zero_rows > 0 ? " once rows of zeros are left out" : ""));
  }
  setup_.whiten = setup_.whiten && count > result.dim + 1;
  result.sharpness = setup_.sharpness;
  result.centred = setup_.centre;
  result.whitened = setup_.whiten;
  result.duplicates = count - distinct;
  result.dominant = dominant_coordinate(survey_.energy);
  add_round(Round::kAll, survey_.rows);
  if (distinct < count && distinct > (setup_.whiten ? result.dim + 1 : 1)) {
    add_round(Round::kDistinct, survey_.distinct);
  }
}

void Analysing::add_round(Round round, const std::vector<int>& rows) {
  const auto count = static_cast<int>(rows.size());
  expect(preparing_work(count, result.dim, setup_) + self_recall_work(count, result.dim, setup_) +
         query_work(round, count));
  then([this, &rows] { add_preparation(*this, keys_, rows, setup_, unit_); });
  then([this, round] {
    if (unit_.count() < 2 && round == Round::kDistinct) return;
    if (unit_.count() < 2) {
      throw std::invalid_argument("centring leaves fewer than 2 keys: the rows are all the same");
    }
    // This comes first, since it may yet refuse the queries.
    ask_queries(round);
    add_self_recall(*this, unit_, setup_, sums_, spectrum_);
    then([this] { read_stores(); });
    then([this, round] {
      send({}, report_keys, sums_).then([this, round](KeyReport& found) {
        keep_report(round, found);
      });
    });
  });
}

void Analysing::keep_report(Round round, KeyReport& report) {
  if (queried_stores_) report.stores = *queried_stores_;
  if (setup_.partial) withhold_unfounded(report.stores, unit_.count());
  if (round == Round::kDistinct) {
    result.without_duplicates = {unit_.count(), report.effective_dim, report.stores};
    return;
  }
  // The pairs were found among the shuffled keys.
  for (ClosePair& pair : report.closest_pairs) {
    std::tie(pair.first, pair.second) =
        std::minmax(unit_.rows[pair.first], unit_.rows[pair.second]);
  }
  static_cast<KeyReport&>(result) = std::move(report);
  result.count = unit_.count();
  result.queries = sums_.queries;
  result.exact = result.queries == result.count;
  result.spectrum = spectrum_;
  result.vanished_rows = static_cast<int>(survey_.rows.size()) - result.count;
}

Started<Analysis> start_analysis(const GivenRows& keys, const AnalysisSettings& settings) {
  return std::make_shared<Analysing>(keys, settings);
}

}  // namespace mm
