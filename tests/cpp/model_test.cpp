// The model's engine against a plain forward pass, and against itself however the work is cut up.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "model/batch.hpp"
#include "tiny_model.hpp"

namespace mm::model {
namespace {

int steps_to_read(const Weights& weights, KvCache& cache, const std::vector<int>& tokens) {
  Batch batch(weights, cache, {{.tokens = tokens}});
  int steps = 0;
  for (; !batch.done(); ++steps) batch.step();
  return steps;
}

TEST(Llama, MatchesPlainDoublesLayerByLayer) {
  // Past two pages and one block.
  EXPECT_LT(worst_error(PlainModel(kTiny), {.tokens = some_tokens(135)}), kRoundingError);
}

TEST(Families, MatchPlainDoublesLayerByLayer) {
  for (const ModelConfig& config : tiny_families()) {
    EXPECT_LT(worst_error(PlainModel(config), {.tokens = some_tokens(20)}), kRoundingError)
        << config.architecture->name;
  }
}

TEST(Families, ScoreAWholeAnswerInOneReading) {
  const PlainModel plain(kTiny);
  // The answer lies on both sides of a block's end.
  const std::vector<int> tokens = some_tokens(131);
  double expected = 1;
  for (auto end = tokens.end() - 5; end != tokens.end(); ++end)
    expected *=
        ask_afresh(plain.weights, {.tokens = {tokens.begin(), end}, .watch = {*end}}).watched[0];
  EXPECT_DOUBLE_EQ(ask_afresh(plain.weights, {.tokens = tokens, .scored = 5}).likelihood, expected);
}

TEST(Noise, LeavesNoTraceOnOtherPromptsAndIsKeptByThoseThatResume) {
  const PlainModel plain(kTiny);
  const Inquiry clean = {.tokens = some_tokens(7), .top = 3};
  Inquiry noisy = clean;
  noisy.noise = {{}, {}, std::vector<float>(kTiny.width, 0.3F)};
  std::vector<Inquiry> inquiries = {clean, noisy, clean};
  for (const Inquiry& input : {noisy, clean}) {
    for (int layer = 0; layer < kTiny.layers; ++layer)
      inquiries.emplace_back(input).replace = {{{&find_activation("mlp"), layer, 4}, {1}}};
  }
  KvCache cache;
  for (int round = 0; round < 2; ++round) {
    const std::vector<Reply> replies = ask_all(plain.weights, cache, inquiries);
    EXPECT_NE(replies[0].probabilities, replies[1].probabilities);
    for (size_t i = 0; i < inquiries.size(); ++i)
      EXPECT_EQ(replies[i].probabilities, ask_afresh(plain.weights, inquiries[i]).probabilities);
  }
}

TEST(Llama, MatchesWithItsOwnUnembeddingAndAKeyHeadForEachHead) {
  ModelConfig config = kTiny;
  config.tied = false;
  config.heads = config.key_heads = 2;
  config.head_dim = 24;
  config.rotary_base = 100;
  EXPECT_LT(worst_error(PlainModel(config), {.tokens = some_tokens(11)}), kRoundingError);
}

TEST(Llama, RoundingTheWeightsToEightBitsCostsAFewPerCent) {
  const double error = worst_error(PlainModel(kTiny, false), {.tokens = some_tokens(5)});
  EXPECT_GT(error, kRoundingError);
  EXPECT_LT(error, 0.1);
}

TEST(Llama, SecondBytesRestoreTheFirstToken) {
  ModelConfig config = kTiny;
  config.layers = 1;
  const Inquiry first = {.tokens = {5}, .record = {{&find_activation("units"), 0, 0}}};
  const auto error = [&] {
    const PlainModel llama(config, false);
    // The embedding has no second bytes, so the MLP is given the same input both ways.
    Inquiry inquiry = first;
    inquiry.replace = {
        {{&find_activation("attention"), 0, 0}, std::vector<float>(config.width, 1e3)}};
    const Doubles expected = llama.run(inquiry).at({Hook::kUnits, 0})[0];
    return relative_error(ask_afresh(llama.weights, inquiry).recorded[0], expected);
  };
  EXPECT_GT(error(), 2e-3);
  config.fine_tensors = {"model.layers.0.mlp.gate_proj", "model.layers.0.mlp.up_proj"};
  EXPECT_LT(error(), 1e-4);
}

TEST(Llama, MatchesPlainDoublesAfter4096Tokens) {
  ModelConfig config = kTiny;
  config.layers = config.heads = config.key_heads = 1;
  config.width = config.units = 8;
  const PlainModel llama(config);
  const Inquiry inquiry = {.tokens = some_tokens(4100),
                           .record = {{&find_activation("heads"), 0, 4099}}};
  const Doubles expected = llama.run(inquiry).at({Hook::kHeads, 0}).back();
  EXPECT_LT(relative_error(ask_afresh(llama.weights, inquiry).recorded[0], expected),
            kRoundingError);
}

TEST(Llama, GivesTheSoftmaxOfItsLogitsLikeliestFirst) {
  const PlainModel llama(kTiny);
  const Inquiry inquiry = {.tokens = some_tokens(9), .top = kTiny.vocabulary};
  const Doubles logits = llama.run(inquiry).at({Hook::kLogits, 2}).back();
  double total = 0;
  for (const double logit : logits) total += std::exp(logit);
  const Reply all = ask_afresh(llama.weights, inquiry);
  ASSERT_EQ(all.ids.size(), 61);
  for (int i = 0; const int id : all.ids) {
    EXPECT_NEAR(all.probabilities[i++] * total / std::exp(logits[id]), 1, kRoundingError);
  }
  EXPECT_TRUE(std::is_sorted(all.probabilities.rbegin(), all.probabilities.rend()));
  const Reply few = ask_afresh(llama.weights, {.tokens = inquiry.tokens, .top = 4});
  EXPECT_EQ(few.ids, std::vector(all.ids.begin(), all.ids.begin() + 4));
}

TEST(Llama, AShareIsWhatAPartAddsAgainstTheStream) {
  const PlainModel llama(kTiny);
  const Inquiry inquiry = {.tokens = some_tokens(70), .shares = true};
  const PlainModel::Run plain = llama.run(inquiry);
  const Reply reply = ask_afresh(llama.weights, inquiry);
  for (const int token : {0, 69}) {
    Doubles stream = plain.at({Hook::kResidual, 0})[token];
    for (const Hook hook : {Hook::kAttention, Hook::kMlp}) {
      const Doubles& added = plain.at({hook, 1})[token];
      const double length = length_of_doubles(added);
      const auto& shares = hook == Hook::kMlp ? reply.mlp_shares : reply.attention_shares;
      EXPECT_NEAR(shares[(token * 3) + 1], length / (length + length_of_doubles(stream)), 1e-3);
      for (size_t i = 0; i < added.size(); ++i) stream[i] += added[i];
    }
  }
}

TEST(Replacement, OfAnyActivationMatchesThePlainPass) {
  const PlainModel llama(kTiny);
  const Reply clean = ask_afresh(llama.weights, {.tokens = some_tokens(6)});
  for (const char* name : {"queries", "keys", "values", "heads", "attention", "gates", "ups",
                           "units", "mlp", "stream"}) {
    // For queries, keys, values and heads, this is the second head.
    const Replacement change = {{&find_activation(name), 1, 3}, {2, -1, 0, 1, 3, -2, 1, 0.5}, 8};
    const Inquiry inquiry = {.tokens = some_tokens(6), .replace = {change}};
    EXPECT_LT(worst_error(llama, inquiry), kRoundingError) << name;
    EXPECT_NE(ask_afresh(llama.weights, inquiry).probabilities, clean.probabilities) << name;
  }
}

TEST(Replacement, OfEveryStreamInALayerGivesTheOtherPromptsAnswer) {
  const PlainModel llama(kTiny);
  Inquiry clean = {.tokens = some_tokens(5), .top = 3};
  for (int token = 0; token < 5; ++token)
    clean.record.push_back({&find_activation("stream"), 0, token});
  const Reply source = ask_afresh(llama.weights, clean);
  Inquiry other = {.tokens = some_tokens(5, 2), .top = 3};
  for (const Site& site : clean.record)
    other.replace.push_back({site, source.recorded[site.token]});
  EXPECT_EQ(ask_afresh(llama.weights, other).probabilities, source.probabilities);
}

void expect_same_bits(const Reply& found, const Reply& expected) {
  EXPECT_EQ(found.ids, expected.ids);
  EXPECT_EQ(found.probabilities, expected.probabilities);
  EXPECT_EQ(found.attention_shares, expected.attention_shares);
  EXPECT_EQ(found.mlp_shares, expected.mlp_shares);
}

/// Prompts that part from one another at and around the ends of pages, some of them changed.
std::vector<Inquiry> related_inquiries() {
  std::vector<Inquiry> inquiries;
  for (int seed = 2; const int shared : {140, 64, 63, 65, 140, 0, 1, 128, 10, 10, 129, 64}) {
    Inquiry inquiry = {.tokens = some_tokens(shared), .top = 5, .shares = seed % 4 != 0};
    for (const int token : some_tokens(1 + (seed % 5), seed)) inquiry.tokens.push_back(token);
    if (++seed % 3 == 0) inquiry.replace = {{{&find_activation("mlp"), 0, shared / 2}, {9}}};
    inquiries.push_back(inquiry);
  }
  return inquiries;
}

TEST(Batch, GivesTheSameBitsTogetherCachedOrInterleavedAsAlone) {
  const PlainModel llama(kTiny);
  const std::vector<Inquiry> inquiries = related_inquiries();
  KvCache batch_cache;
  const std::vector<Reply> together = ask_all(llama.weights, batch_cache, inquiries);
  KvCache cache;
  for (size_t i = 0; i < inquiries.size(); ++i) {
    SCOPED_TRACE(i);
    const Reply alone = ask_afresh(llama.weights, inquiries[i]);
    expect_same_bits(together[i], alone);
    Batch batch(llama.weights, cache, {inquiries[i]});
    // Its rival shares the cache, and is sometimes dropped half way.
    Batch rival(llama.weights, cache, {inquiries[(i + 4) % inquiries.size()]});
    while (!batch.done()) {
      rival.step();
      batch.step();
    }
    expect_same_bits(batch.take_replies()[0], alone);
  }
}

TEST(Batch, GivesTheSameBitsTokenByTokenAsAllAtOnce) {
  const PlainModel llama(kTiny);
  KvCache cache;
  for (int length = 1; length < 70; ++length)
    ask_all(llama.weights, cache, {{.tokens = some_tokens(length)}});
  const Inquiry inquiry = {.tokens = some_tokens(70), .top = 9, .shares = true};
  expect_same_bits(ask_all(llama.weights, cache, {inquiry})[0], ask_afresh(llama.weights, inquiry));
}

TEST(Batch, GivesSharesThatAnEarlierPromptDidNotAskFor) {
  const PlainModel llama(kTiny);
  KvCache cache;
  for (const int length : {9, 10, 70, 200, 150, 71, 201}) {
    const Inquiry inquiry = {.tokens = some_tokens(length), .top = 3, .shares = length % 2 == 1};
    expect_same_bits(ask_all(llama.weights, cache, {inquiry})[0],
                     ask_afresh(llama.weights, inquiry));
  }
  EXPECT_EQ(cache.start_of(some_tokens(201), kTiny.layers, true).tokens.size(), 201);
  EXPECT_EQ(ask_afresh(llama.weights, {.tokens = some_tokens(140), .top = 3}).probabilities,
            ask_afresh(llama.weights, {.tokens = some_tokens(140), .top = 3, .shares = true})
                .probabilities);
}

/// Every single replacement in one prompt, and then some that only record.
std::vector<Inquiry> variations() {
  std::vector<Inquiry> inquiries;
  for (const int length : {23, 70}) {
    for (const int layer : {0, 1, 2, 1, 0}) {
      for (int token = length - 23; token < length; token += 3) {
        const Site site = {&find_activation(token % 2 == 0 ? "keys" : "stream"), layer, token};
        inquiries.push_back(
            {.tokens = some_tokens(length), .top = 3, .replace = {{site, {4, -3}}}});
      }
    }
    for (const int layer : {0, 0, 1}) {
      inquiries.push_back({.tokens = some_tokens(length, layer + 2),
                           .top = 0,
                           .record = {{&find_activation("units"), layer, length - 1}}});
    }
    inquiries.push_back({.tokens = some_tokens(length, 3), .top = 3});
  }
  return inquiries;
}

TEST(Batch, SkipsLayersThatCannotMatterAndChangesNoBit) {
  const PlainModel llama(kTiny);
  const std::vector<Inquiry> inquiries = variations();
  KvCache cache;
  const std::vector<Reply> together = ask_all(llama.weights, cache, inquiries);
  ASSERT_EQ(together.size(), inquiries.size());
  for (int i = 0; Inquiry inquiry : inquiries) {
    SCOPED_TRACE(i);
    const Reply& found = together[i++];
    inquiry.top = 3;
    const Reply whole = ask_afresh(llama.weights, inquiry);
    EXPECT_EQ(found.recorded, whole.recorded);
    if (inquiry.record.empty()) expect_same_bits(found, whole);
  }

  const auto steps = [&](const std::vector<Inquiry>& some) {
    Batch batch(llama.weights, cache, some);
    int count = 0;
    for (; !batch.done(); ++count) batch.step();
    return count;
  };
  EXPECT_EQ(steps({inquiries[40]}), 1);
  EXPECT_EQ(steps({inquiries[16], inquiries[17]}), kTiny.layers + 1);
}

TEST(Batch, GivesAWatchedTokenItsProbability) {
  const PlainModel llama(kTiny);
  const Reply all = ask_afresh(llama.weights, {.tokens = some_tokens(4), .top = 61});
  const Reply some = ask_afresh(
      llama.weights, {.tokens = some_tokens(4), .top = 0, .watch = {all.ids[60], all.ids[2]}});
  EXPECT_EQ(some.watched, Doubles({all.probabilities[60], all.probabilities[2]}));
  EXPECT_TRUE(some.ids.empty());
}

TEST(Batch, ProgressRisesToOne) {
  const PlainModel llama(kTiny);
  KvCache cache;
  std::vector<Inquiry> inquiries = related_inquiries();
  for (const Inquiry& inquiry : variations()) inquiries.push_back(inquiry);
  Batch batch(llama.weights, cache, inquiries);
  for (double before = 0; !batch.done(); before = batch.progress()) {
    batch.step();
    EXPECT_GT(batch.progress(), before);
  }
  EXPECT_EQ(batch.progress(), 1);
}

TEST(KvCache, SparesWhatWasReadEvenIfThatWasStopped) {
  const PlainModel llama(kTiny);
  KvCache cache;
  const std::vector<int> prompt = some_tokens(500);
  {
    Batch stopped(llama.weights, cache, {{.tokens = prompt}});
    while (stopped.progress() < 0.8) stopped.step();
  }
  EXPECT_EQ(steps_to_read(llama.weights, cache, prompt), kTiny.layers);
  Batch(llama.weights, cache, {{.tokens = some_tokens(499)}}).step();
  EXPECT_EQ(steps_to_read(llama.weights, cache, some_tokens(501)), kTiny.layers);
}

TEST(KvCache, HoldsShortPromptsTogetherButOneLongOne) {
  const PlainModel llama(kTiny);
  KvCache cache;
  const auto known = [&](const std::vector<int>& tokens) {
    return cache.start_of(tokens, kTiny.layers).tokens.size();
  };
  for (const int seed : {1, 2}) steps_to_read(llama.weights, cache, some_tokens(20, seed));
  EXPECT_EQ(known(some_tokens(20, 1)), 20);
  for (const int seed : {3, 4}) steps_to_read(llama.weights, cache, some_tokens(300, seed));
  EXPECT_EQ(known(some_tokens(300, 3)), 0);
  EXPECT_EQ(known(some_tokens(300, 4)), 300);
}

TEST(Inquiry, IsRefusedByNameIfItDoesNotFit) {
  const auto refusal = [](const Inquiry& inquiry) -> std::string {
    try {
      check_inquiry(kTiny, inquiry);
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "";
  };
  const Activation* units = &find_activation("units");
  EXPECT_EQ(refusal({.tokens = some_tokens(4200)}), "");
  EXPECT_EQ(refusal({.tokens = {}}), "The prompt is empty");
  EXPECT_EQ(refusal({.tokens = some_tokens(4201)}),
            "The prompt is too long: it has 4201 tokens, and the model's limit is 4200");
  EXPECT_EQ(refusal({.tokens = {61}}), "A token must be a whole number from 0 to 60, not 61");
  EXPECT_EQ(refusal({.tokens = {1}, .record = {{units, 3, 0}}}),
            "layer must be a whole number from 0 to 2, not 3");
  EXPECT_EQ(refusal({.tokens = {1}, .record = {{units, 0, 1}}}),
            "token must be a whole number from 0 to 0, not 1");
  EXPECT_EQ(refusal({.tokens = {1}, .replace = {{{units, 0, 0}, {0, 0}, 74}}}),
            "start must be a whole number from 0 to 73, not 74");
  EXPECT_EQ(refusal({.tokens = {1}, .replace = {{{units, 0, 0}, {NAN}}}}),
            "A value must be from -1e+15 to 1e+15, not NaN");
  EXPECT_EQ(refusal({.tokens = {1}, .replace = {{{&find_activation("logits"), 0, 0}, {0}}}}),
            "logits can be recorded, but not replaced");
}

}  // namespace
}  // namespace mm::model
