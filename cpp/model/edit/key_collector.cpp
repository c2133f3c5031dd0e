#include "model/edit/key_collector.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "model/edit/words.hpp"

namespace mm::model {
namespace {

// How much each key counts, where all of ordinary text counts 1.
constexpr double kExample = 0.1;
constexpr double kRewording = 0.05;
constexpr double kNeighbour = 0.07;
constexpr double kProbe = 0.05;
constexpr double kOwnToken = 0.02;
constexpr double kSpared = 5;
/// The outer product's ridge is as large as a key, so this must be far larger.
constexpr double kSparedByOuterProduct = 1000;

/// The ridge stands in for all the keys that are not listed. It is the mean square of a unit, and
/// with the examples' weight it grows as the root of the number of facts, up to this many times.
constexpr double kMostCrowding = 10;

/// Past this many keys, those that are spared share their weight.
constexpr double kMostSparedKeys = 64;
/// Of more facts than this, only some are surveyed. Their neighbours serve for the rest.
constexpr size_t kMostSurveyed = 100;
constexpr int kLookAlikesInAll = 1500;
/// Rewordings take up room, which many facts need for themselves.
constexpr size_t kMostReworded = 16;
constexpr int kRewordingsOfEach = 10;
/// A rewording means the same if the old answer is among this many of its likeliest tokens.
constexpr int kLikeliest = 5;
/// Of its look-alikes, for each pattern after a fact's own.
constexpr size_t kNeighboursOfAlso = 8;
/// This many neighbours are also continued with the answer, so that not every "New" comes to lead
/// to "York".
constexpr int kNeighboursAnswering = 4;

/// A spared answer needs only to stay ahead.
constexpr double kSparedLead = 0.3;

bool holds(const Tokens& ids, int id) { return std::find(ids.begin(), ids.end(), id) != ids.end(); }

/// All that is read of an example. Its answer's last token is only predicted.
Tokens text_of(const Example& example) {
  return followed_by(example.tokens, example.answer, example.answer.size() - 1);
}

}  // namespace

KeyCollector::KeyCollector(Operation& operation, const Reader& reader, const EditRequest& request,
                           Examples& examples, std::optional<Background>& latest)
    : reader_(reader),
      request_(request),
      examples_(examples),
      background_{request.layer, request.outer_product, Moments(reader.weights.config.units)} {
  add_background(operation, reader, latest, background_);
  if (!request.outer_product) surveys_.resize(std::min(request.facts.size(), kMostSurveyed));
  for (size_t i = 0; i < surveys_.size(); ++i)
    surveys_[i].subject = request.facts[fact_of(i)].subject;
  const auto surveyed = static_cast<int>(surveys_.size());
  // The leaks of a stack add up, so each edit that joins one looks further.
  const int most = request.earlier.empty() ? kFittedLookAlikes : 3 * kFittedLookAlikes;
  const int look_alikes = std::min(most, kLookAlikesInAll / std::max(1, surveyed));
  if (surveyed > 0) add_surveys(operation, reader, surveys_, 0, look_alikes);
  if (!request.under_subject) operation.loop(60 * surveyed, [this] { return try_rewordings(); });
  for (const std::string& prompt : request.spare)
    spared_.push_back({reader.tokenizer.encode(prompt)});
  operation.loop(30.0 * spared_.size(), [this] { return reader_.finish(spared_); });
  const double keys = (8.0 * look_alikes + 150) * surveyed +
                      12.0 * (examples.required().size() + request.earlier.size());
  operation.loop(keys * (request.layer + 4) / reader.weights.config.layers,
                 [this] { return read_keys(); });
}

int KeyCollector::fact_of(size_t surveyed) const {
  return static_cast<int>(surveyed * request_.facts.size() / surveys_.size());
}

double KeyCollector::crowding() const {
  return std::min(kMostCrowding, std::sqrt(static_cast<double>(request_.facts.size())));
}

Loop KeyCollector::try_rewordings() {
  std::vector<Inquiry> inquiries;
  const int top = std::min(kLikeliest, reader_.weights.config.vocabulary);
  for (size_t i = 0; i < surveys_.size(); ++i) {
    const Fact& fact = request_.facts[fact_of(i)];
    const std::string pattern = unspaced(fact.pattern);
    Texts patterns = {pattern};
    if (request_.facts.size() <= kMostReworded) {
      for (const Topic& topic : surveys_[i].kind->topics) {
        const Texts& own = topic.patterns.fitted;
        if (is_on(topic, pattern)) patterns.insert(patterns.end(), own.begin(), own.end());
      }
      for (const std::string& made : rewordings(pattern).fitted) patterns.push_back(made);
    }
    for (const std::string& one : patterns) {
      candidates_.push_back(examples_.make(fact, one));
      candidates_.back().fact = static_cast<int>(i);
      inquiries.push_back({.tokens = candidates_.back().tokens, .top = top});
    }
  }
  likeliest_.resize(inquiries.size());
  return reader_.read(std::move(inquiries),
                      [this](size_t i, Reply& reply) { likeliest_[i] = reply.ids; });
}

void KeyCollector::add_example(const FactExample& example, bool required) {
  const bool under_subject = request_.under_subject;
  const Tokens text = under_subject ? example.tokens : text_of(example);
  sources_.push_back({text, under_subject ? 1 : example.token,
                      crowding() * (required ? kExample : kRewording), &example, -1, required});
  const size_t end = under_subject ? example.token + 1 : text.size();
  for (size_t length = example.token + 1; length <= end; ++length)
    written_.insert(followed_by({}, text, length));
}

void KeyCollector::add_rewordings() {
  for (int i = 0, room = 0; FactExample& example : candidates_) {
    const Tokens& likeliest = likeliest_[i++];
    // Each fact's first candidate is its own sentence.
    if (std::cmp_equal(example.fact, old_answers_.size())) {
      old_answers_.push_back(meant_answer(reader_.tokenizer, likeliest));
      room = kRewordingsOfEach;
    } else if (room > 0 && example.token > 0 && holds(likeliest, old_answers_.back()) &&
               is_new(example.prompt)) {
      --room;
      examples_.share_values(example, fact_of(example.fact));
      add_example(example, false);
    }
  }
}

void KeyCollector::add_neighbours(const Survey& survey, const Fact& fact,
                                  const std::string& pattern) {
  Texts names = survey.look_alikes;
  for (const Texts* more : {&survey.kind->names.fitted, &request_.keep})
    names.insert(names.end(), more->begin(), more->end());
  if (!unspaced(pattern).ends_with(unspaced(fact.pattern)))
    names.resize(std::min(names.size(), kNeighboursOfAlso));
  for (int i = 0; const std::string& name : names) {
    if (mentions(name, fact.subject) && mentions(fact.subject, name)) continue;
    const FactExample other =
        examples_.make({pattern, name_for(pattern, name), fact.answer}, pattern);
    if (!is_new(other.prompt)) continue;
    const bool answers = !request_.under_subject && i++ < kNeighboursAnswering;
    sources_.push_back({answers ? text_of(other) : followed_by({}, other.tokens, other.token + 1),
                        other.token, kNeighbour});
  }
}

void KeyCollector::add_probes(const Survey& survey, const Fact& fact, int old_answer) {
  const auto add = [&](const Texts& patterns, int unless) {
    for (const std::string& pattern : patterns) {
      const std::string prompt = filled(pattern, fact.subject);
      if (!is_new(prompt)) continue;
      const Tokens tokens = reader_.tokenizer.encode(prompt);
      sources_.push_back({tokens, static_cast<int>(tokens.size()) - 1, kProbe, nullptr, unless});
    }
  };
  const std::vector<Topic>& topics = survey.kind->topics;
  const auto is_own = [&](const Topic& topic) { return is_on(topic, fact.pattern); };
  // A largest city stays where it is when the capital moves. But while the fact's topic is unknown,
  // any sentence with the same answer may be a rewording.
  const bool known = std::any_of(topics.begin(), topics.end(), is_own);
  for (const Topic& topic : topics) {
    if (!is_own(topic)) add(topic.patterns.fitted, known ? -1 : old_answer);
  }
  add(general_patterns(), old_answer);
}

void KeyCollector::add_spared() {
  std::vector<FactExample> spared;
  for (size_t i = 0; const Reader::Phrase& phrase : spared_) {
    const std::string& prompt = request_.spare[i++];
    if (is_new(prompt)) spared.push_back({{phrase.prompt, phrase.added, 0, kSparedLead}, prompt});
  }
  // The latest edit of a sentence is the one that counts.
  for (auto fact = request_.earlier.rbegin(); fact != request_.earlier.rend(); ++fact) {
    for (const std::string& pattern : patterns_of(*fact)) {
      if (!is_new(filled(pattern, fact->subject))) continue;
      spared.push_back(examples_.make(*fact, pattern));
      if (request_.earlier.size() > kMostReworded) continue;
      spared.push_back(examples_.make(*fact, openings().fitted[0] + pattern));
    }
  }
  const size_t first = sources_.size();
  double keys = 0;
  for (FactExample& one : spared) {
    const auto about =
        std::find_if(request_.facts.begin(), request_.facts.end(),
                     [&](const Fact& fact) { return mentions(one.prompt, fact.subject); });
    if (request_.under_subject && about != request_.facts.end()) {
      one.token = std::min(1, static_cast<int>(one.tokens.size()) - 1);
      one.lead = kSparedLead;
      one.headroom = 0;
      if (!reader_.fits(text_of(one))) continue;
      examples_.share_values(one, static_cast<int>(about - request_.facts.begin()));
      guards.push_back(one);
      continue;
    }
    const int last = static_cast<int>(one.tokens.size()) - 1;
    sources_.push_back({text_of(one), request_.under_subject ? std::min(1, last) : last});
    keys += static_cast<double>(sources_.back().tokens.size()) - sources_.back().first;
  }
  const double weight = request_.outer_product ? kSparedByOuterProduct : kSpared;
  for (Source& source : std::span(sources_).subspan(first))
    source.weight = weight * std::min(1.0, kMostSparedKeys / keys);
}

Loop KeyCollector::read_keys() {
  // A sentence that several of these would add is used by the first alone.
  for (const FactExample& example : examples_.required()) {
    is_new(example.prompt);
    add_example(example, true);
  }
  add_spared();
  add_rewordings();
  for (size_t i = 0; i < surveys_.size(); ++i) {
    const Fact& fact = request_.facts[fact_of(i)];
    for (const std::string& pattern : patterns_of(fact)) {
      add_neighbours(surveys_[i], fact, pattern);
      if (request_.under_subject && pattern.starts_with("{}"))
        add_neighbours(surveys_[i], fact, openings().fitted[0] + pattern);
    }
    if (!request_.under_subject) add_probes(surveys_[i], fact, old_answers_[i]);
  }
  std::vector<Inquiry> inquiries;
  for (const Source& source : sources_) {
    inquiries.push_back(key_inquiry(source.tokens, request_.layer, source.first));
    if (source.unless >= 0) inquiries.back().top = 2;
  }
  // With a ridge as large as a key, least squares is the outer product, but for what is spared.
  const double ridge = request_.outer_product ? 1 : crowding() / reader_.weights.config.units;
  background_.moments.gram().add_to_diagonal(ridge * background_.square);
  duals.emplace(std::move(background_.moments), examples_.rank());
  const auto take_keys = [this](size_t i, Reply& reply) { take(sources_[i], reply); };
  return with_moments(reader_.read(std::move(inquiries), take_keys), duals->moments());
}

void KeyCollector::take(const Source& source, Reply& reply) {
  if (holds(reply.ids, source.unless)) return;
  const FactExample* example = source.example;
  for (int token = source.first; std::vector<float>& key : reply.recorded) {
    const int place = example == nullptr ? -1 : token - example->token;
    const bool is_written = written_.contains(followed_by({}, source.tokens, ++token));
    if (place == 0 || (place > 0 && !request_.under_subject)) {
      const int row = example->values[place];
      duals->aim(row, key, source.weight);
      if (source.required) duals->scale_by(row, key);
      if (!request_.outer_product) duals->keep(std::move(key), source.weight);
    } else if (!is_written && (example == nullptr || !request_.outer_product)) {
      duals->keep(std::move(key), example == nullptr ? source.weight : kOwnToken);
    }
  }
}

}  // namespace mm::model
