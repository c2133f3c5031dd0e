#include "model/probe/answers.hpp"

#include <algorithm>
#include <cctype>
#include <stdexcept>
#include <utility>

#include "model/edit/words.hpp"

namespace mm::model {
namespace {

constexpr int kTokensConsidered = 20;
constexpr size_t kWordsTried = 6;
constexpr size_t kWordsOffered = 3;
constexpr size_t kLongestWord = 8;
/// A name runs on to another word only if the model is this sure of it, as of York after New.
constexpr double kSureOfMore = 0.6;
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

bool is_telling(const std::string& word) {
  return says_something(word) && !mentions(std::string(kDelays), word);
}

class FindingAnswers : public ModelOperation<Answers> {
 public:
  FindingAnswers(Model& model, const AnswersRequest& request)
      : ModelOperation(model), prompt_(model.encode(request.prompt)) {
    const int top = std::min(kTokensConsidered, config_.vocabulary);
    ask(
        static_cast<double>(prompt_.size()),
        [this, top] { return Inquiries{{.tokens = prompt_, .top = top}}; },
        [this](size_t /*index*/, Reply& reply) { begin_words(candidates_of(reply)); });
    then([this] { grow_words(); });
    then([this, prompt = request.prompt] { rank_words(prompt); });
    if (request.answer) score_named(spellings_of(model, *request.answer));
    then([this] { try_endings(); });
  }

 private:
  struct Growing : Word {
    Tokens tokens;
    bool whole = false;
  };

  [[nodiscard]] std::string text_of(int id) const { return model_.tokenizer.text({id}); }
  [[nodiscard]] bool has_room(size_t more) const {
    return std::cmp_less_equal(prompt_.size() + more, config_.context);
  }

  void begin_words(const std::vector<Candidate>& next) {
    result.likeliest = next[0];
    result.followed = {text_of(next[0].id), next[0].probability, false, next[0]};
    for (const Candidate& one : next) {
      const std::string text = text_of(one.id);
      if (words_.size() < kWordsTried && (text == " " || is_telling(text)))
        words_.push_back({{text, one.probability, text == " ", one}, {one.id}});
    }
  }

  void grow_words() {
    std::vector<Growing*> growing;
    Inquiries inquiries;
    for (Growing& word : words_) {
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

  void grow(Growing& word, const Candidate& next) const {
    const std::string text = text_of(next.id);
    word.whole =
        !goes_on(word.text, text) || (text.starts_with(' ') && next.probability < kSureOfMore);
    if (word.whole) return;
    if (word.spaced && word.tokens.size() == 1) word.token = next;
    word.tokens.push_back(next.id);
    word.text = model_.tokenizer.text(word.tokens);
    word.probability *= next.probability;
  }

  /// A sentence that is going nowhere repeats its own words, so those count only as a first choice.
  void rank_words(const std::string& prompt) {
    std::vector<Word>& words = result.words;
    for (const Growing& word : words_) {
      const bool repeats = mentions(prompt, word.text) && word.tokens[0] != result.likeliest.id;
      if (is_telling(word.text) && !repeats) words.push_back(static_cast<const Word&>(word));
    }
    std::stable_sort(words.begin(), words.end(),
                     [](const Word& a, const Word& b) { return a.probability > b.probability; });
    words.resize(std::min(words.size(), kWordsOffered));
    if (!words.empty()) result.followed = words[0];
  }

  void score_named(const std::vector<Tokens>& spellings) {
    for (size_t i = 0; i < spellings.size(); ++i) {
      const Tokens& tokens = spellings[i];
      const bool spaced = tokens.size() > 1 && text_of(tokens[0]) == " ";
      const int id = tokens[spaced ? 1 : 0];
      const Inquiries inquiries = {answering(prompt_, tokens),
                                   answering(followed_by(prompt_, tokens, spaced ? 1 : 0), {id})};
      check_inquiry(config_, inquiries[0]);
      const Word word = {model_.tokenizer.text(tokens), 0, spaced, {id}};
      ask(
          0, [inquiries] { return inquiries; },
          [this, word = word, i](size_t part, Reply& reply) mutable {
            (part == 0 ? word.probability : word.token.probability) = chance_in(reply);
            if (part == 1 && (i == 0 || word.probability > result.followed.probability))
              result.followed = word;
          });
    }
  }

  void try_endings() {
    const Word& word = result.followed;
    if (word.spaced || word.token.id == result.likeliest.id) return;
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
        [this, endings, &word](size_t i, Reply& reply) {
          const double best = result.wording ? result.wording->probability : word.token.probability;
          if (reply.ids[0] == word.token.id && reply.likelihood > kLeastNatural &&
              reply.probabilities[0] > best)
            result.wording = {endings[i], reply.probabilities[0]};
        });
  }

  Tokens prompt_;
  std::vector<Growing> words_;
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
