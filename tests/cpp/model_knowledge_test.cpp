// What a tiny model knows, and how that is counted, against plain ways of asking.
#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>

#include "model/probe/answers.hpp"
#include "model/probe/firing.hpp"
#include "model/probe/lens.hpp"
#include "model/probe/look_up.hpp"
#include "model/world/census.hpp"
#include "sampling/random.hpp"
#include "tiny_model.hpp"

namespace mm::model {
namespace {

class Knowing : public testing::Test {
 protected:
  double chance_of(const std::string& text, const std::string& after) {
    return chance_in(
        ask_afresh(llama.weights, answering(tokenizer.encode(after), tokenizer.encode(text))));
  }

  std::vector<float> recorded(const Inquiry& input, Hook hook, int layer, int token) {
    Inquiry inquiry = input;
    inquiry.record = {{&activation_of(hook), layer, token}};
    return ask_afresh(llama.weights, inquiry).recorded[0];
  }

  PlainModel llama{kTiny};
  Tokenizer tokenizer = letters();
  Model model = {llama.weights, tokenizer};
};

TEST_F(Knowing, ATownGetsTheCountryWhoseWholeNameIsLikeliest) {
  model.tokenizer.following = [&](const std::string& name) {
    return tokenizer.encode(name.substr(1));
  };
  PlacingRequest request = {{"in {},", {}}, {}};
  std::vector<Texts>& countries = request.countries;
  for (const char first : std::string("abcdefghijklmnopqrstuvwxyz")) {
    for (const char* rest : {"a", "e", "k", "Q", "Za"})
      countries.push_back({first + std::string(rest)});
  }
  countries.push_back({"A", "B", "Cab"});
  for (int i = 0; i < 60; ++i)
    request.towns.push_back({tokenizer.text(some_tokens(3, i + 1)) + "x", (i * 13) % 131});

  int named = 0;
  const std::vector<Placed> placed = result_of(start_placing(model, request));
  for (size_t i = 0; const auto& [name, own] : request.towns) {
    Placed best = {-1, Gazetteer::kFaintest};
    for (int country = 0; const Texts& names : countries) {
      for (const std::string& one : names) {
        const double chance = chance_of(one, "in " + name + ",");
        if (country == own) best.truth += chance;
        if (chance > best.probability) best = {country, chance, best.truth};
      }
      ++country;
    }
    named += best.country >= 0 ? 1 : 0;
    EXPECT_EQ(placed[i].country, best.country);
    EXPECT_NEAR(placed[i++].truth / best.truth, 1, 1e-5);
  }
  EXPECT_GT(named, 20);
}

TEST_F(Knowing, ANameThatBeginsAnotherCountsOnlyWhereItEnds) {
  const PlacingRequest request = {{"{},", {{"a"}, {"ab"}}}, {{"cat", 0}}};
  EXPECT_NEAR(result_of(start_placing(model, request))[0].truth /
                  (chance_of(" a", "cat,") - chance_of(" ab", "cat,")),
              1, 1e-5);
  EXPECT_THROW(result_of(start_placing(model, {{"{},", {{"a"}}}, {{"cat", 1}}})),
               std::invalid_argument);
}

TEST(Estimate, WilsonsIntervalHasItsTextbookEnds) {
  EXPECT_NEAR(share_of(5, 10).low, 0.2366, 1e-4);
  EXPECT_NEAR(share_of(0, 10).high, 0.2775, 1e-4);
  EXPECT_NEAR(share_of(10, 10).high, 1, 1e-12);
}

TEST(Estimate, AnExcessIsWithinItsIntervalNineteenTimesInTwenty) {
  Random random(0, 0);
  const auto coins = [&](int count, double above) {
    std::vector<double> scores(count);
    for (double& score : scores) score = random.normal() > above ? 1 : 0;
    return scores;
  };
  // The first band is asked in full. A normal variable passes 1 with probability 0.1587.
  const std::vector<double> all(300, 1);
  const double truth = (300 * (1 - 0.1587)) + (1e4 * (0.5 - 0.1587));
  int covered = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    const Estimate found =
        excess_of({{300, all, coins(100, 1)}, {10'000, coins(300, 0), coins(150, 1)}});
    covered += found.low < truth && truth < found.high ? 1 : 0;
  }
  EXPECT_NEAR(covered / 2000.0, 0.95, 0.015);
}

TEST(Estimate, AChoiceAmongSixteenIsWorthFromFourBitsToNone) {
  EXPECT_DOUBLE_EQ(bits_of_choice(1, 16), 4);
  EXPECT_NEAR(bits_of_choice(0.5, 16), 3 - (std::log2(15) / 2), 1e-12);
  EXPECT_NEAR(bits_of_choice(0.063, 16), 0, 1e-4);
  EXPECT_EQ(bits_of_choice(0, 16), 0);
}

TEST_F(Knowing, TheLensScoresEachLayerAsIfItWereTheLast) {
  const Inquiry input = {.tokens = tokenizer.encode("a long enough cat"), .top = 2};
  const Lens lens = result_of(start_lens(model, {"a long enough cat", 2}));
  for (int layer = 0; layer < kTiny.layers; ++layer) {
    for (const int token : {0, 7, 16}) {
      const std::vector<float> logits = recorded(input, Hook::kLogits, layer, token);
      const std::vector<Candidate>& best = lens.guesses[layer][token];
      EXPECT_EQ(logits[best[0].id], *std::max_element(logits.begin(), logits.end()));
      EXPECT_NEAR(std::log(best[0].probability / best[1].probability),
                  logits[best[0].id] - logits[best[1].id], 1e-4);
    }
  }
  const Reply reply = ask_afresh(llama.weights, input);
  const Lens last = result_of(start_lens(model, {"a long enough cat", 1, reply.ids[1]}));
  EXPECT_EQ(last.answer.back(), reply.probabilities[1]);
}

TEST_F(Knowing, ABlindedHeadSharesItsWeightAmongTheFirstTokenAndTheLatest) {
  const Inquiry sighted = {.tokens = some_tokens(80)};
  Inquiry blind = sighted;
  blind.blinding = {.heads = {{0, 4}}, .window = 3, .from = 70};
  std::vector<float> expected = recorded(sighted, Hook::kWeights, 0, 79);
  const auto own = std::span(expected).subspan(4 * 80, 80);
  std::fill(own.begin() + 1, own.end() - 3, 0);
  const float total = own[0] + own[77] + own[78] + own[79];
  for (float& weight : own) weight /= total;
  EXPECT_LT(
      relative_error(recorded(blind, Hook::kWeights, 0, 79), {expected.begin(), expected.end()}),
      1e-5);
  EXPECT_EQ(recorded(blind, Hook::kResidual, 2, 69), recorded(sighted, Hook::kResidual, 2, 69));

  KvCache cache;
  const std::vector<Reply> replies = ask_all(llama.weights, cache, {sighted, blind, sighted});
  EXPECT_EQ(replies[1].probabilities, ask_afresh(llama.weights, blind).probabilities);
  EXPECT_NE(replies[1].probabilities, replies[0].probabilities);
  EXPECT_EQ(replies[2].probabilities, replies[0].probabilities);
}

TEST_F(Knowing, ProseIsScoredOnEveryTokenAfterTheFirst) {
  const Foresight found = result_of(start_prose(model, {"the cat sat", {}}));
  EXPECT_EQ(found.asked, 10);
  EXPECT_NEAR(10 * found.bits, -std::log2(chance_of("he cat sat", "t")), 1e-4);
}

TEST_F(Knowing, AUnitIsShownWhereItFiresHardestWithItsOwnSign) {
  Texts texts;
  for (int i = 0; i < 20; ++i) texts.push_back(tokenizer.text(some_tokens(9, i + 1)));
  for (const double sign : {1, -1}) {
    std::vector<double> peaks;
    for (const std::string& text : texts) {
      double& peak = peaks.emplace_back(0);
      for (int token = 1; token < 9; ++token)
        peak = std::max(peak, sign * recorded({tokenizer.encode(text)}, Hook::kUnits, 1, token)[7]);
    }
    const auto places = result_of(start_firing(model, {{{{1, 7}, 0, sign}}, texts}))[0];
    ASSERT_EQ(places.size(), 3);
    for (const auto& [before, token, after, activation] : places) {
      const auto best = std::max_element(peaks.begin(), peaks.end());
      EXPECT_EQ(std::string(before).append(token).append(after), texts[best - peaks.begin()]);
      EXPECT_EQ(sign * activation, std::exchange(*best, 0));
    }
  }
}

}  // namespace
}  // namespace mm::model
