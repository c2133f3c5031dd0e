#include "model/probe/look_up.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/edit/sentence.hpp"
#include "model/row_kernel.hpp"
#include "sampling/random.hpp"

namespace mm::model {
namespace {

/// Each brings back the weights of every head on every token, so they go a few at a time.
constexpr size_t kQuestionsPerBatch = 8;
/// Attention's work grows with the square of the context.
constexpr size_t kMostLineTokens = 16;
constexpr int kReminders = 4;

/// The text around {name} and {thing}.
struct LineForm {
  explicit LineForm(const std::string& line) {
    const std::string name = "{name}";
    const std::string thing = "{thing}";
    const size_t first = line.find(name);
    const size_t second = line.find(thing);
    if (second == std::string::npos || first > second || first != line.rfind(name) ||
        second != line.rfind(thing))
      throw std::invalid_argument("The line must hold {name} and then {thing}, once each");
    start = line.substr(0, first);
    middle = line.substr(first + name.size(), second - first - name.size());
    end = line.substr(second + thing.size());
    if (!middle.ends_with(' '))
      throw std::invalid_argument("The line needs a space just before {thing}");
  }

  std::string start, middle, end;
};

class LookingUp : public ModelOperation<LookedUp> {
 public:
  LookingUp(Model& model, const LookUpRequest& request)
      : ModelOperation(model), context_(model.encode("Notes:")) {
    write_lines(request);
    const std::vector<int> chosen = shuffled(request.pairs, 0, 2);
    const int end = std::min(request.pairs, kReminders + request.questions);
    if (end <= kReminders) throw std::invalid_argument("There is no pair to ask about");
    if (request.reminded) {
      append(model.tokenizer.following("\n\nAgain:"));
      for (const int pair : std::span(chosen).first(kReminders)) append(lines_[pair].tokens);
    }
    result.tokens = static_cast<int>(context_.size());
    asked_.assign(chosen.begin() + kReminders, chosen.begin() + end);

    read_context(result.tokens);
    for (const std::span<const int> some : batches()) {
      ask(
          10.0 * some.size(), [this, some] { return questions(some); },
          [this, some](size_t i, Reply& reply) { take(lines_[some[i]], reply); });
    }
    for (const int count : request.blind) add_trial(count, request.window);
  }

 private:
  struct Line {
    Tokens tokens;
    int question;  ///< How many of them come before the word.
    int target;    ///< The word's place in the context.
  };

  void append(const Tokens& tokens) {
    context_.insert(context_.end(), tokens.begin(), tokens.end());
  }

  void read_context(double work) {
    ask(
        work, [this] { return Inquiries{{.tokens = context_, .top = 0}}; },
        [](size_t /*index*/, Reply& /*reply*/) {});
  }

  [[nodiscard]] std::vector<std::span<const int>> batches() const {
    std::vector<std::span<const int>> all;
    for (size_t first = 0; first < asked_.size(); first += kQuestionsPerBatch)
      all.push_back(
          std::span(asked_).subspan(first, std::min(kQuestionsPerBatch, asked_.size() - first)));
    return all;
  }

  void write_lines(const LookUpRequest& request) {
    model_.check_length(request.line);
    const LineForm form(request.line);
    check_whole("pairs", request.pairs, 0, std::min(request.names.size(), request.words.size()));
    const std::vector<int> names = shuffled(static_cast<int>(request.names.size()), 0, 0);
    const std::vector<int> words = shuffled(static_cast<int>(request.words.size()), 0, 1);
    const auto& following = model_.tokenizer.following;
    for (int pair = 0; pair < request.pairs; ++pair) {
      // Each line follows a space, so that a name is the same token wherever it stands.
      const std::string question = " " + form.start + request.names[names[pair]] + form.middle;
      const Tokens tokens = following(question + request.words[words[pair]] + form.end);
      if (tokens.size() > kMostLineTokens) {
        throw std::invalid_argument("The line has " + std::to_string(tokens.size()) +
                                    " tokens, and may have " + std::to_string(kMostLineTokens));
      }
      const int length = shared_start(following(question.substr(0, question.size() - 1)), tokens);
      lines_.push_back({tokens, length, static_cast<int>(context_.size()) + length});
      append(tokens);
    }
  }

  [[nodiscard]] Tokens prompt_of(const Line& line) const {
    return followed_by(context_, line.tokens, line.question);
  }

  [[nodiscard]] Inquiries questions(std::span<const int> pairs) const {
    Inquiries inquiries;
    for (const int pair : pairs) {
      Inquiry& inquiry = inquiries.emplace_back(Inquiry{.tokens = prompt_of(lines_[pair])});
      for (const Hook hook : {Hook::kWeights, Hook::kSharpness}) {
        for (int layer = 0; layer < config_.layers; ++layer)
          inquiry.record.push_back(
              {&activation_of(hook), layer, static_cast<int>(inquiry.tokens.size()) - 1});
      }
    }
    return inquiries;
  }

  void add_trial(int count, int window) {
    check_whole("blind", count, 1, 1e6);
    then([=, this] {
      const std::vector<float> weight(result.weight.begin(), result.weight.end());
      const auto heads = static_cast<int>(weight.size());
      blinding_ = {.window = window, .from = result.tokens};
      for (const int place : highest(weight.data(), heads, std::min(count, heads)))
        blinding_.heads.push_back({place / config_.heads, place % config_.heads});
      if (blinding_.heads.size() > result.best.size()) result.best = blinding_.heads;
      result.blinded.push_back(0);
    });
    for (const std::span<const int> some : batches()) {
      const auto make = [this, some] {
        Inquiries inquiries;
        for (const int pair : some)
          inquiries.push_back({.tokens = prompt_of(lines_[pair]), .blinding = blinding_});
        return inquiries;
      };
      // A blinded prompt is never cached, and other work may have pushed the context out.
      read_context(0);
      ask(3.0 * some.size(), make, [this, some](size_t i, Reply& reply) {
        result.blinded.back() += is_right(lines_[some[i]], reply) ? 1 : 0;
      });
    }
  }

  [[nodiscard]] bool is_right(const Line& line, const Reply& reply) const {
    return reply.ids[0] == context_.at(line.target);
  }

  void take(const Line& line, Reply& reply) {
    auto& weights = reply.recorded;
    const std::vector<std::vector<float>> sharpness(weights.begin() + config_.layers,
                                                    weights.end());
    weights.resize(config_.layers);
    Lookups& lookups = result;
    lookups = add_lookup(std::move(lookups), weights, sharpness, line.target);
    result.right += is_right(line, reply) ? 1 : 0;
    if (result.count > 1) return;
    const auto& text = model_.tokenizer.text;
    result.example = {weights, {}, line.target, text(reply.ids)};
    for (const int id : prompt_of(line)) result.example.tokens.push_back(text({id}));
  }

  Tokens context_;
  std::vector<Line> lines_;
  std::vector<int> asked_;
  Blinding blinding_;
};

struct ReadingProse : ModelOperation<Foresight> {
  ReadingProse(Model& model, const ProseRequest& request) : ModelOperation(model) {
    Tokens tokens = model.encode(request.text);
    tokens.resize(std::min<size_t>(tokens.size(), config_.context));
    const int asked = static_cast<int>(tokens.size()) - 1;
    if (asked == 0) throw std::invalid_argument("The text has only one token");
    const Inquiry inquiry = {
        .tokens = tokens, .scored = asked, .blinding = {request.blind, request.window}};
    ask(
        1, [inquiry] { return Inquiries{inquiry}; },
        [this, asked](size_t /*index*/, Reply& reply) {
          result = {asked, reply.guessed, reply.surprise / asked};
        });
  }
};

}  // namespace

Started<Foresight> start_prose(Model& model, const ProseRequest& request) {
  return std::make_shared<ReadingProse>(model, request);
}

Started<LookedUp> start_look_up(Model& model, const LookUpRequest& request) {
  return std::make_shared<LookingUp>(model, request);
}

Lookups add_lookup(Lookups lookups, const std::vector<std::vector<float>>& weights,
                   const std::vector<std::vector<float>>& sharpness, int target) {
  check_count("The number of layers", sharpness.size(), weights.size());
  size_t heads = 0;
  for (const std::vector<float>& layer : sharpness) heads += layer.size();
  for (std::vector<double>* list : {&lookups.signal, &lookups.interference, &lookups.ratio,
                                    &lookups.weight, &lookups.sharpness}) {
    list->resize(heads);
  }
  ++lookups.count;
  for (size_t layer = 0, place = 0; layer < weights.size(); ++layer) {
    const int length = count_rows("weights", static_cast<double>(weights[layer].size()),
                                  static_cast<int>(sharpness[layer].size()));
    check_whole("target", target, 1, length - 1);
    for (const float* head = weights[layer].data(); const float sharp : sharpness[layer]) {
      for (int token = 1; token < length; ++token) {
        (token == target ? lookups.signal : lookups.interference)[place] +=
            1.0 * head[token] * head[token];
      }
      lookups.ratio[place] = std::sqrt(lookups.interference[place] / lookups.signal[place]);
      lookups.weight[place] += (head[target] - lookups.weight[place]) / lookups.count;
      lookups.sharpness[place] += (sharp - lookups.sharpness[place]) / lookups.count;
      head += length;
      ++place;
    }
  }
  return lookups;
}

}  // namespace mm::model
