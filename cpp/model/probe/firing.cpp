#include "model/probe/firing.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <utility>

#include "checks.hpp"

namespace mm::model {
namespace {

/// About one block of tokens.
constexpr size_t kTextsAtOnce = 8;
/// Each token brings back an activation for every unit.
constexpr int kLongestText = 64;

/// Keeps one place for each text, so that a unit is seen in several. A repeat changes nothing.
void note(std::array<Peak, 3>& peaks, const Peak& peak) {
  if (peak.strength <= peaks.back().strength) return;
  Peak& rival = *std::find_if(peaks.begin(), peaks.end() - 1,
                              [&](const Peak& one) { return one.text == peak.text; });
  if (peak.strength > rival.strength) rival = peak;
  std::stable_sort(peaks.begin(), peaks.end(),
                   [](const Peak& a, const Peak& b) { return a.strength > b.strength; });
}

class FindingFiring : public ModelOperation<std::vector<std::vector<Firing>>> {
 public:
  FindingFiring(Model& model, const FiringRequest& request) : ModelOperation(model) {
    const size_t count = request.texts.size();
    check_whole("The number of texts", static_cast<double>(count), 1, UINT16_MAX);
    for (const Unit& one : request.units) {
      check_whole("layer", one.layer, 0, config_.layers - 1);
      check_whole("unit", one.unit, 0, config_.units - 1);
    }
    if (!model.peaks || model.peaks->texts != request.texts) {
      model.peaks = std::make_shared<Peaks>(Peaks{request.texts});
      model.peaks->found.resize(2UL * config_.layers * config_.units);
    }
    peaks_ = model.peaks;
    for (size_t first = peaks_->read; first < count; first += kTextsAtOnce) {
      const size_t end = std::min(count, first + kTextsAtOnce);
      ask(
          1, [=, this] { return inquiries(std::max(first, std::min(end, peaks_->read)), end); },
          [this](size_t i, Reply& reply) { take(asked_ + i, reply); });
    }
    then([this, units = request.units] {
      for (const ContributingUnit& one : units) result.push_back(places_of(one));
    });
  }

 private:
  [[nodiscard]] Tokens tokens_of(size_t text) const {
    Tokens tokens = model_.encode(peaks_->texts[text]);
    tokens.resize(std::min<size_t>(tokens.size(), std::min(kLongestText, config_.context)));
    return tokens;
  }

  /// A text's first token is left out, since its activations are huge whatever it is.
  Inquiries inquiries(size_t first, size_t end) {
    Inquiries all;
    for (size_t text = asked_ = first; text < end; ++text) {
      Inquiry& inquiry = all.emplace_back(Inquiry{.tokens = tokens_of(text), .top = 0});
      for (int token = 1; std::cmp_less(token, inquiry.tokens.size()); ++token) {
        for (int layer = 0; layer < config_.layers; ++layer)
          inquiry.record.push_back({&activation_of(Hook::kUnits), layer, token});
      }
    }
    return all;
  }

  void take(size_t text, const Reply& reply) {
    for (size_t site = 0; site < reply.recorded.size(); ++site) {
      const auto token = static_cast<uint16_t>(1 + (site / config_.layers));
      for (size_t unit = (site % config_.layers) * config_.units;
           const float activation : reply.recorded[site]) {
        note(peaks_->found[(2 * unit++) + (activation < 0 ? 1 : 0)],
             {std::abs(activation), static_cast<uint16_t>(text), token});
      }
    }
    peaks_->read = std::max(peaks_->read, text + 1);
  }

  [[nodiscard]] std::vector<Firing> places_of(const ContributingUnit& one) const {
    const bool negative = one.activation < 0;
    const auto& text = model_.tokenizer.text;
    std::vector<Firing> places;
    for (const Peak& peak :
         peaks_->found[(2 * ((one.layer * config_.units) + one.unit)) + (negative ? 1 : 0)]) {
      if (peak.strength == 0) break;
      const Tokens tokens = tokens_of(peak.text);
      const auto at = tokens.begin() + peak.token;
      places.push_back({text({tokens.begin(), at}), text({*at}), text({at + 1, tokens.end()}),
                        negative ? -peak.strength : peak.strength});
    }
    return places;
  }

  std::shared_ptr<Peaks> peaks_;
  size_t asked_ = 0;  ///< The first text of the batch under way.
};

}  // namespace

Started<std::vector<std::vector<Firing>>> start_firing(Model& model, const FiringRequest& request) {
  return std::make_shared<FindingFiring>(model, request);
}

}  // namespace mm::model
