#include "model/probe/answers.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/edit/words.hpp"

namespace mm::model {
namespace {

constexpr int kTokensConsidered = 20;
constexpr size_t kWordsTried = 6;
constexpr size_t kWordsOffered = 3;
constexpr size_t kLongestWord = 8;
constexpr int kLongestAnswer = 64;
/// A name runs on to another word only if the model is this sure of it, as of York after New.
constexpr double kSureOfMore = 0.6;
/// A guess below the first gives way to any word that an ending lifts above the second.
constexpr double kFaintGuess = 0.05;
constexpr double kFirmGuess = 0.5;
/// An ending that is less likely than this seldom reads as English.
constexpr double kLeastNatural = 1e-3;

/// Words that put an answer off.
constexpr std::string_view kDelays =
    "located situated named based found considered being now often usually currently generally "
    "commonly widely most many some more about around approximately near into up out no so such "
    "both all any other there then when how why than if can will would could may do we you i our "
    "your my them him us these those over after before during between just only still "
    "probably actually really going fact";

constexpr std::string_view kEndings =
    " the| a| in| called| named| known as| in the| the city of| the town of| the country of| in "
    "the city of| in the country of| the year| in the year| a company called| the sport of";

constexpr std::string_view kBroken = "\uFFFD";

/// `says_something` would take a space or a mark from outside ASCII for a letter.
bool is_telling(const std::string& word) {
  const std::string bare = trimmed(word);
  const auto marks = {"\xC2", "\xE2\x80", "\xE3\x80", "\xEF\xBC"};
  return says_something(bare) && !mentions(std::string(kDelays), bare) &&
         std::none_of(marks.begin(), marks.end(),
                      [&](const char* start) { return bare.starts_with(start); });
}

bool is_broken(const std::string& text) { return text.find(kBroken) != std::string::npos; }

std::vector<Tokens> spellings_with_capital(const Model& model, std::string answer) {
  std::vector<Tokens> spellings = spellings_of(model, answer);
  check_whole("The number of the answer's tokens", static_cast<double>(spellings[0].size()), 1,
              kLongestAnswer);
  if (answer[0] < 'a' || answer[0] > 'z') return spellings;
  answer[0] = static_cast<char>(answer[0] - 'a' + 'A');
  spellings.push_back(model.tokenizer.following(" " + answer));
  return spellings;
}

class FindingAnswers : public ModelOperation<Answers> {
 public:
  FindingAnswers(Model& model, const AnswersRequest& request)
      : ModelOperation(model), prompt_(model.encode(request.prompt)) {
    if (request.against) against_ = model.encode(*request.against);
    const int top = std::min(kTokensConsidered, config_.vocabulary);
    ask(
        static_cast<double>(prompt_.size()),
        [this, top] { return Inquiries{{.tokens = prompt_, .top = top}}; },
        [this](size_t /*index*/, Reply& reply) { begin_words(candidates_of(reply)); });
    then([this] { grow_words(); });
    then([this, prompt = request.prompt] { rank_words(prompt); });
    if (request.answer) score_named(spellings_with_capital(model, *request.answer));
    then([this] { choose_token(); });
    then([this, named = request.answer.has_value()] { try_endings(named); });
  }

 private:
  struct Spelt : Word {
    Tokens tokens;
    bool whole = false;
  };

  [[nodiscard]] std::string text_of(const Tokens& ids) const { return model_.tokenizer.text(ids); }
  [[nodiscard]] bool has_room(size_t more) const {
    return std::cmp_less_equal(prompt_.size() + more, config_.context);
  }
  [[nodiscard]] Spelt word_of(const Tokens& ids, double probability) const {
    return {{text_of(ids), probability, ids[0]}, ids};
  }

  /// In some models a number begins with a token that is only a space.
  void begin_words(const std::vector<Candidate>& next) {
    result.likeliest = next[0];
    followed_ = word_of({next[0].id}, next[0].probability);
    for (const auto [id, probability] : next) {
      const Spelt word = word_of({id}, probability);
      if (words_.size() < kWordsTried && (word.text == " " || is_telling(word.text)))
        words_.push_back(word);
    }
  }

  void grow_words() {
    std::vector<Spelt*> growing;
    Inquiries inquiries;
    for (Spelt& word : words_) {
      const size_t length = word.tokens.size();
      if (word.whole || length == kLongestWord || !has_room(length)) continue;
      growing.push_back(&word);
      inquiries.push_back({.tokens = followed_by(prompt_, word.tokens, length)});
    }
    if (growing.empty()) return;
    ask(
        0, [inquiries] { return inquiries; },
        [this, growing](size_t i, Reply& reply) { grow(*growing[i], likeliest_of(reply)); });
    then([this] { grow_words(); });
  }

  void grow(Spelt& word, const Candidate& next) const {
    const std::string text = text_of({next.id});
    word.whole =
        !goes_on(word.text, text) || (text.starts_with(' ') && next.probability < kSureOfMore);
    if (!word.whole)
      word = word_of(followed_by(word.tokens, {next.id}, 1), word.probability * next.probability);
  }

  /// A sentence that is going nowhere repeats its own words, so those count only as a first choice.
  void rank_words(const std::string& prompt) {
    std::erase_if(words_, [&](const Word& word) {
      return !is_telling(word.text) || is_broken(word.text) ||
             (mentions(prompt, word.text) && word.first != result.likeliest.id);
    });
    std::stable_sort(words_.begin(), words_.end(),
                     [](const Word& a, const Word& b) { return a.probability > b.probability; });
    for (const Word& word : std::span(words_).first(std::min(words_.size(), kWordsOffered)))
      result.words.push_back(word);
    if (!words_.empty()) followed_ = words_[0];
  }

  void score_named(const std::vector<Tokens>& spellings) {
    Inquiries inquiries;
    for (const Tokens& tokens : spellings)
      check_inquiry(config_, inquiries.emplace_back(answering(prompt_, tokens)));
    ask(
        0, [inquiries] { return inquiries; },
        [this, spellings](size_t i, Reply& reply) {
          if (i == 0 || chance_in(reply) > followed_.probability)
            followed_ = word_of(spellings[i], chance_in(reply));
        });
  }

  void choose_token() {
    const Tokens& tokens = followed_.tokens;
    static_cast<Word&>(result.followed) = static_cast<const Word&>(followed_);
    Inquiries inquiries;
    for (const Tokens* prompt : {&prompt_, &against_}) {
      for (size_t i = 0; !prompt->empty() && i < tokens.size(); ++i)
        inquiries.push_back(answering(followed_by(*prompt, tokens, i), {tokens[i]}));
    }
    ask(
        0, [inquiries] { return inquiries; },
        [this](size_t /*index*/, Reply& reply) { chances_.push_back(chance_in(reply)); });
    then([this, &tokens] {
      double least = INFINITY;
      for (size_t i = 0; i < tokens.size(); ++i) {
        const std::string lead = text_of(followed_by({}, tokens, i));
        const double kept =
            against_.empty() ? chances_[i] : chances_[tokens.size() + i] / chances_[i];
        // The lead goes back as text, and a bare space is never the token.
        const bool past_blank = i > 0 && trimmed(lead).empty();
        if (is_broken(lead) || (kept >= least && !past_blank)) continue;
        least = kept;
        result.followed.lead = lead;
        result.followed.token = {tokens[i], chances_[i]};
      }
    });
  }

  void try_endings(bool named) {
    const int first = followed_.first;
    const bool open = !named && followed_.probability < kFaintGuess;
    if (!open && (text_of({first}) == " " || first == result.likeliest.id)) return;
    Texts endings;
    Inquiries inquiries;
    for (const std::string& ending : split(kEndings, '|')) {
      const Tokens added = model_.tokenizer.following(ending);
      if (!has_room(added.size())) continue;
      endings.push_back(ending);
      inquiries.push_back({.tokens = followed_by(prompt_, added, added.size()),
                           .scored = static_cast<int>(added.size())});
    }
    ask(
        0, [inquiries] { return inquiries; },
        [this, endings, first, open](size_t i, Reply& reply) {
          const Candidate next = likeliest_of(reply);
          const double best = result.wording ? result.wording->next.probability : chances_[0];
          const bool serves = next.id == first || (open && next.probability > kFirmGuess &&
                                                   is_telling(text_of({next.id})));
          if (serves && reply.likelihood > kLeastNatural && next.probability > best)
            result.wording = {endings[i], next};
        });
  }

  Tokens prompt_, against_;
  std::vector<Spelt> words_;
  Spelt followed_;
  /// Of each of its tokens after the prompt, and then after the other sentence.
  std::vector<double> chances_;
};

}  // namespace

std::vector<Tokens> spellings_of(const Model& model, const std::string& answer) {
  model.check_length(answer);
  std::vector<Tokens> spellings = {model.tokenizer.following(answer)};
  if (answer.empty() || spellings[0].empty()) throw std::invalid_argument("The answer is empty");
  if (std::isspace(static_cast<unsigned char>(answer[0])) == 0)
    spellings.push_back(model.tokenizer.following(" " + answer));
  return spellings;
}

Inquiry answering(const Tokens& prompt, const Tokens& answer) {
  const size_t read = answer.size() - 1;
  return {.tokens = followed_by(prompt, answer, read),
          .top = 0,
          .watch = {answer.back()},
          .scored = static_cast<int>(read)};
}

Started<Answers> start_answers(Model& model, const AnswersRequest& request) {
  return std::make_shared<FindingAnswers>(model, request);
}

}  // namespace mm::model
