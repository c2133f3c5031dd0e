// Whole edits and reviews, as a native program makes them, on a tiny model that reads letters.
#include <gtest/gtest.h>

#include <numeric>
#include <stdexcept>

#include "model/edit/editing.hpp"
#include "model/edit/fill.hpp"
#include "model/edit/leak.hpp"
#include "model/edit/review.hpp"
#include "model/edit/words.hpp"
#include "model/probe/attribution.hpp"
#include "model/probe/look_up.hpp"
#include "model/probe/trace.hpp"
#include "tiny_model.hpp"

namespace mm::model {
namespace {

/// A short context keeps the ordinary text short.
ModelConfig short_tiny() {
  ModelConfig config = kTiny;
  config.context = 40;
  return config;
}

class Teaching : public testing::Test {
 protected:
  Edited edited(const EditRequest& request) { return edit(model, request); }

  Reply reply(const std::string& prompt, const std::vector<Write>& writes) {
    return ask_afresh(llama.weights, {.tokens = tokenizer.encode(prompt)}, writes);
  }

  PlainModel llama{short_tiny()};
  Tokenizer tokenizer = letters();
  Model model = {llama.weights, tokenizer};
};

TEST_F(Teaching, WritesAFactSparesAPromptAndReviewsOnOtherQuestions) {
  const Fact fact = {"a {} is(", "cat", "x"};
  const Edited made = edited({.facts = {fact}, .layer = 2, .spare = {"a bat is("}});
  EXPECT_EQ(tokenizer.text(reply("a cat is(", {made.write}).ids), "x");
  EXPECT_EQ(reply("a cat is(", {made.write}).probabilities[0], made.verdicts[0].probability);
  EXPECT_NEAR(reply("a bat is(", {made.write}).probabilities[0],
              reply("a bat is(", {}).probabilities[0], 0.02);
  // The second edit reuses the keys of ordinary text.
  EXPECT_EQ(edited({.facts = {fact}, .layer = 2, .spare = {"a bat is("}}).write.key,
            made.write.key);

  const std::vector<ReviewRow> rows =
      result_of(start_review(model, {{fact}, {made.write}, made.fitted, {}, {"a dog"}})).rows;
  EXPECT_GE(rows.size(), 7);
  EXPECT_TRUE(rows[0].kind == "asked" && rows[0].right);
  EXPECT_EQ(rows.back().prompt, "a dog");
  for (const ReviewRow& row : std::span(rows).subspan(1))
    EXPECT_EQ(std::count(made.fitted.begin(), made.fitted.end(), row.prompt), 0) << row.prompt;
}

TEST_F(Teaching, RefusesAtOnceWhatCannotBeDone) {
  const Fact fact = {"a {} is", "cat", "x"};
  for (const EditRequest& request : std::vector<EditRequest>{
           {.facts = {}},
           {.facts = std::vector(1001, fact)},
           {.facts = {fact, {"a cat {} ", "is", "y"}}},
           {.facts = {fact}, .spare = {"a cat is"}},
           {.facts = {{"{}", "cat", std::string(50, 'x')}}},
       }) {
    EXPECT_THROW(start_edit(model, request), std::invalid_argument);
  }
}

TEST_F(Teaching, ALeakIsTheShareOfTheValueThatAnotherSubjectReads) {
  const Edited made = edited({.facts = {{"a {} is(", "cat", "x"}}, .layer = 2});
  const std::vector<Leak> leaks =
      result_of(start_leak(model, {"a {} is(", "cat", "x", {"bat", "cat"}, {}, made.write}));
  ASSERT_EQ(leaks.size(), 2);
  EXPECT_NEAR(leaks[0].weight, 1, 1e-9);
  EXPECT_EQ(leaks[0].new_answer[1], made.verdicts[0].probability);
  EXPECT_EQ(leaks[1].after.probability, reply("a bat is(", {made.write}).probabilities[0]);
}

TEST_F(Teaching, AContinuationTakesTheLikeliestTokenEachTime) {
  std::string text = "a cat";
  for (int i = 0; i < 3; ++i) text += tokenizer.text(reply(text, {}).ids);
  EXPECT_EQ("a cat" + result_of(start_complete(model, {"a cat", 3})), text);
}

TEST_F(Teaching, SilencingTheStrongestUnitsLowersTheAnswer) {
  const Attribution found = result_of(start_attribution(model, {"a cat", 10}));
  const std::vector<Unit> units(found.strongest.begin(), found.strongest.end());
  const std::vector<Ablated> trials =
      result_of(start_ablation(model, {{"a cat"}, units, {0, 10}}))[0];
  EXPECT_EQ(trials[0].probability, found.answer.probability);
  EXPECT_LT(trials[1].probability, trials[0].probability);
}

TEST_F(Teaching, AHeadOfTheLastLayerWeighsEveryToken) {
  const HeadTrace heads = result_of(start_head_trace(model, {"a cat", "a dog"}));
  const std::vector<double>& weights = heads.weights.at(2).at(5);
  EXPECT_EQ(weights.size(), 5);
  EXPECT_NEAR(std::accumulate(weights.begin(), weights.end(), 0.0), 1, 1e-5);
}

TEST_F(Teaching, ALookUpAsksForThePairsThatItDidNotRepeat) {
  const Texts letters = {"a", "b", "c", "d", "e", "f", "g"};
  const LookedUp found =
      result_of(start_look_up(model, {"{name} {thing}", letters, letters, 7, 9}));
  EXPECT_EQ(found.count, 3);
  EXPECT_EQ(found.tokens, 6 + (7 * 4));
  EXPECT_EQ(found.ratio.size(), 18);
  EXPECT_THROW(start_look_up(model, {"{thing} {name}", letters, letters, 7, 9}),
               std::invalid_argument);
}

TEST_F(Teaching, LeastSquaresFillsALayerWithoutErrorWhileItHasRoom) {
  // Names need longer tokens than letters: two beginnings, and five endings.
  const Texts parts = {" Kar", " Mol", "ana", "ebo", "ilu", "osk", "urt"};
  model.tokenizer.text = [&](const Tokens& ids) {
    return ids[0] >= 54 ? parts[ids[0] - 54] : tokenizer.text(ids);
  };
  model.tokenizer.following = [&](const std::string& text) {
    return text.size() == 7 ? Tokens{54, 56} : tokenizer.following(text);
  };
  const InventedFacts facts = {"a {} is", 1};
  const std::vector<float> value = result_of(start_fill_value(model, {facts, "x", 1}));
  const Fill fill = result_of(start_fill(model, {facts, {{"x", value}}, {2, 5}, {"a cat"}}));
  ASSERT_EQ(fill.points.size(), 6);
  EXPECT_LT(fill.points[4].read_error, 1e-6);
  EXPECT_GT(fill.points[3].read_error, 1e-2);
  EXPECT_THROW(result_of(start_fill(model, {facts, {{"x", value}}, {11}, {}})),
               std::invalid_argument);
}

TEST(Batch, GivesTheSameBitsToPromptsThatBeginAlike) {
  const PlainModel llama(kTiny);
  std::vector<Inquiry> inquiries;
  // They part before, at and after the end of a page, and one is cut by the end of a block.
  for (const int shared : {70, 64, 63, 65, 1, 3, 3, 0, 70, 69}) {
    const Tokens tail = some_tokens(4, static_cast<int>(inquiries.size()) + 2);
    inquiries.push_back({.tokens = followed_by(some_tokens(shared), tail, 4), .top = 3});
  }
  inquiries[2].replace = {{{&activation_of(Hook::kMlp), 0, 5}, {3, 4}}};
  inquiries[6].shares = true;
  KvCache cache;
  const std::vector<Reply> replies = ask_all(llama.weights, cache, inquiries);
  for (size_t i = 0; Inquiry& inquiry : inquiries) {
    EXPECT_EQ(replies[i++].probabilities, ask_afresh(llama.weights, inquiry).probabilities) << i;
    inquiry.shares = true;
    EXPECT_EQ(ask_all(llama.weights, cache, {inquiry})[0].mlp_shares,
              ask_afresh(llama.weights, inquiry).mlp_shares);
  }
}

TEST(Phrases, ThatAreAskedAreNeverFitted) {
  std::vector<Phrases> all = {openings(), rewordings("The capital of {} is"),
                              rewordings("{} plays the")};
  for (const Kind& kind : all_kinds()) {
    Phrases patterns;
    for (const Topic& topic : kind.topics) {
      for (const std::string& one : topic.patterns.fitted) patterns.fitted.push_back(one);
      for (const std::string& one : topic.patterns.asked) patterns.asked.push_back(one);
    }
    all.insert(all.end(), {kind.names, patterns});
  }
  for (const auto& [fitted, asked] : all) {
    EXPECT_GE(std::min(fitted.size(), asked.size()), 2);
    for (const std::string& one : asked)
      EXPECT_EQ(std::count(fitted.begin(), fitted.end(), one), 0) << one;
  }
}

TEST(Words, EndAnAnswerAtTheEndOfItsName) {
  EXPECT_TRUE(goes_on(" U", "la"));
  EXPECT_TRUE(goes_on(" New", " York"));
  EXPECT_TRUE(goes_on(" the", " euro"));
  EXPECT_FALSE(goes_on(" Paris", ","));
  EXPECT_FALSE(goes_on(" Paris", " and"));
  EXPECT_FALSE(goes_on(" time", " I"));
  EXPECT_TRUE(mentions("Niger's capital", "niger"));
  EXPECT_FALSE(mentions("Nigeria", "Niger"));
  EXPECT_FALSE(mentions("C# is", "C++"));
}

TEST(Words, TakeNoSpaceWhereNoneBelongs) {
  for (const char* text : {"is ", R"({"capital":")", "中国的首都是", "called “"})
    EXPECT_TRUE(joins_next(text)) << text;
  for (const char* text : {"is", R"(the word "cat")", "Москва", "called “cat”"})
    EXPECT_FALSE(joins_next(text)) << text;
}

}  // namespace
}  // namespace mm::model
