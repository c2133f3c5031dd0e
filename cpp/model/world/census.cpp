#include "model/world/census.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks.hpp"

namespace mm::model {
namespace {

/// About a second's work. More at once share more tokens, and fill the blocks better.
constexpr size_t kTownsAtOnce = 100;

template <typename Result>
class Placing : public ModelOperation<Result> {
 protected:
  Placing(Model& model, const Quiz& quiz, std::vector<Write> edits = {})
      : ModelOperation<Result>(model, std::move(edits)), gazetteer_(model.tokenizer, quiz) {}

  void add_towns(std::span<const Town> towns, std::vector<Placed>& into,
                 size_t at_once = kTownsAtOnce) {
    for (const Town& town : towns) this->model_.check_length(town.name);
    for (size_t first = 0; first < towns.size(); first += at_once) {
      const auto some = towns.subspan(first, std::min(at_once, towns.size() - first));
      this->loop(static_cast<double>(some.size()), [this, some, &into] {
        return gazetteer_.place(this->model_.reader(this->writes_), some, into);
      });
      this->then([this] { this->publish(); });
    }
  }

 private:
  Gazetteer gazetteer_;
};

struct PlacingTowns : Placing<std::vector<Placed>> {
  PlacingTowns(Model& model, const PlacingRequest& request)
      : Placing(model, request, request.edits), towns(request.towns) {
    add_towns(towns, result);
  }

  std::vector<Town> towns;
};

/// Adds a score of each kind for every town, and gives the share that are right.
Estimate add_scores(const std::vector<Town>& towns, std::span<const Placed> placed,
                    std::vector<double>& right, std::vector<double>& bits, int of = 0) {
  for (size_t i = 0; const Town& town : towns) {
    right.push_back(placed[i].country == town.country ? 1 : 0);
    bits.push_back(std::log2(placed[i++].truth));
  }
  return share_of(static_cast<int>(std::count(right.begin(), right.end(), 1.0)),
                  static_cast<int>(right.size()), of);
}

class TakingCensus : public Placing<Census> {
 public:
  TakingCensus(Model& model, const CensusRequest& request)
      : Placing(model, request), bands_(request.bands) {
    for (const Band& band : bands_) {
      check_whole("A band's towns", static_cast<double>(band.towns.size()), 2, band.size);
      check_whole("A band's invented names", static_cast<double>(band.invented.size()), 2, 1e9);
      add_towns(band.towns, result.placed);
      add_towns(band.invented, invented_, band.invented.size());
      then([this, &band] { tally(band); });
    }
  }

 private:
  void tally(const Band& band) {
    Stratum right = {band.size};
    Stratum bits = {band.size};
    const auto placed = std::span(result.placed).last(band.towns.size());
    result.bands.push_back(
        {add_scores(band.towns, placed, right.sample, bits.sample, band.size),
         add_scores(band.invented, std::exchange(invented_, {}), right.control, bits.control)});
    if (band.counted) {
      right_.push_back(right);
      bits_.push_back(bits);
    }
    const auto counted =
        std::count_if(bands_.begin(), bands_.end(), [](const Band& one) { return one.counted; });
    if (std::cmp_equal(right_.size(), counted))
      result.known = {excess_of(right_), excess_of(bits_)};
    publish();
  }

  std::vector<Band> bands_;
  std::vector<Placed> invented_;
  std::vector<Stratum> right_, bits_;
};

}  // namespace

Started<std::vector<Placed>> start_placing(Model& model, const PlacingRequest& request) {
  return std::make_shared<PlacingTowns>(model, request);
}

Started<Census> start_census(Model& model, const CensusRequest& request) {
  return std::make_shared<TakingCensus>(model, request);
}

}  // namespace mm::model
