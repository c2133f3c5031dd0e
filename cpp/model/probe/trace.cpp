#include "model/probe/trace.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "checks.hpp"
#include "model/edit/words.hpp"
#include "model/probe/answers.hpp"
#include "sampling/random.hpp"

namespace mm::model {
namespace {

/// The work grows with the square of the length.
constexpr size_t kMostTracedTokens = 128;

/// Tokens pair off from the start while they agree, and then from the end, so subjects end
/// together.
std::vector<std::optional<int>> partners_of(int length, int other, int shared) {
  const int start = std::min({shared, length - 1, other - 1});
  // A first token is unlike any other, so it pairs only with a first.
  const int fixed = start == 0 && length > 1 && other > 1 ? 1 : start;
  std::vector<std::optional<int>> partners(length);
  for (int token = 0; token < length; ++token) {
    const int from_end = token + other - length;
    if (token < fixed || from_end >= fixed) partners[token] = token < fixed ? token : from_end;
  }
  return partners;
}

/// The first place where `part` stands in `text`, as whole words if it does so anywhere.
size_t place_of(const std::string& part, const std::string& text) {
  const auto in_word = [&](size_t at) {
    return at < text.size() && std::isalnum(static_cast<unsigned char>(text[at])) != 0;
  };
  const size_t first = text.find(part);
  for (size_t at = first; at != std::string::npos; at = text.find(part, at + 1)) {
    if (!in_word(at - 1) && !in_word(at + part.size())) return at;
  }
  return first;
}

/// The positions of the tokens that hold any of the subject.
std::vector<int> subject_tokens(const Model& model, const TraceRequest& request,
                                const Tokens& tokens) {
  const std::string subject = trimmed(request.subject);
  if (subject.empty()) throw std::invalid_argument("The subject is empty");
  const size_t at = place_of(subject, request.prompt);
  if (at == std::string::npos) throw std::invalid_argument("The prompt does not hold the subject");
  const Tokens before = model.tokenizer.encode(unspaced(request.prompt.substr(0, at)));
  const Tokens through = model.tokenizer.encode(request.prompt.substr(0, at + subject.size()));
  // The subject's end may have merged with what follows it.
  const auto most = static_cast<int>(std::min(through.size(), tokens.size()));
  const int end = std::min(shared_start(through, tokens) + 1, most);
  std::vector<int> positions;
  for (int token = shared_start(before, tokens); token < end; ++token) {
    if (!trimmed(model.tokenizer.text({tokens[token]})).empty()) positions.push_back(token);
  }
  if (positions.empty())
    throw std::invalid_argument("This model has no token for the subject's characters");
  return positions;
}

/// The standard deviation of the numbers in an even sample of the embedding's rows.
double spread_of(const Tensor& embedding) {
  constexpr int kRows = 2048;
  std::vector<float> row(embedding.plan().columns);
  double count = 0;
  double sum = 0;
  double squares = 0;
  const int rows = embedding.plan().rows;
  for (int id = 0; id < rows; id += std::max(1, rows / kRows)) {
    embedding.read_row(id, row.data());
    for (const double number : row) {
      ++count;
      sum += number;
      squares += number * number;
    }
  }
  return std::sqrt((squares / count) - std::pow(sum / count, 2));
}

/// Reads the clean sentence, and keeps its answer and what is to be restored.
template <typename Result>
class Patching : public ModelOperation<Result> {
 protected:
  Patching(Model& model, const TraceRequest& request)
      : ModelOperation<Result>(model),
        clean_(model.encode(request.prompt)),
        other_(request.noise > 0 ? clean_ : model.encode(request.against)) {
    if (request.answer) spellings_ = spellings_of(model, *request.answer);
    if (request.token) spellings_ = {{*request.token}};
    for (const Tokens& tokens : spellings_) {
      if (tokens.size() > answer_.size()) answer_ = tokens;
    }
    const size_t longest =
        std::max(clean_.size(), other_.size()) + std::max<size_t>(answer_.size(), 1) - 1;
    if (longest > kMostTracedTokens) {
      throw std::invalid_argument(std::string(answer_.size() > 1 ? "With its answer, a" : "A") +
                                  " sentence has " + std::to_string(longest) +
                                  " tokens, and a trace takes at most " +
                                  std::to_string(kMostTracedTokens));
    }
    if (request.noise == 0 && clean_ == other_) {
      throw std::invalid_argument("The two sentences are the same, so there is nothing to restore");
    }
  }

  void read_clean(const std::vector<Site>& record) {
    this->ask(
        length(), [this, record] { return Inquiries{{.tokens = clean_, .record = record}}; },
        [this](size_t /*index*/, Reply& reply) {
          clean_run_ = std::move(reply);
          if (answer_.empty()) answer_ = clean_run_.ids;
        });
    const auto make = [this] {
      Inquiries inquiries;
      for (const Tokens& tokens : spellings_) inquiries.push_back(answering(clean_, tokens));
      return inquiries;
    };
    this->ask(0, make, [this, best = -1.0](size_t i, Reply& reply) mutable {
      if (chance_in(reply) <= best) return;
      best = chance_in(reply);
      answer_ = spellings_[i];
    });
  }

  [[nodiscard]] Inquiry asking(const Tokens& prompt) const { return answering(prompt, answer_); }
  [[nodiscard]] int length() const { return static_cast<int>(clean_.size()); }

  Tokens clean_, other_, answer_;
  std::vector<Tokens> spellings_;
  Reply clean_run_;
};

class Tracing : public Patching<Trace> {
 public:
  Tracing(Model& model, const TraceRequest& request)
      : Patching(model, request), request_(request), draws_(request.noise > 0 ? request.draws : 1) {
    check_range("noise", request.noise, 0, 1000);
    check_whole("draws", request.draws, 1, 1000);
    if (request.noise > 0) {
      result.noised = subject_tokens(model, request, clean_);
      deviation_ = request.noise * spread_of(model.weights.embedding);
    }
    const int parting = request.noise > 0 ? result.noised[0] : shared_start(clean_, other_);
    result.tokens = spelt(clean_);
    result.partners = partners_of(length(), static_cast<int>(other_.size()), parting);
    // Before they part, the two runs are the same.
    for (int token = 0; token < length(); ++token) {
      const std::optional<int> partner = result.partners[token];
      if (partner && (partner != token || token >= parting)) differing_.push_back(token);
    }
    std::vector<Site> sites;
    for (int layer = 0; layer < config_.layers; ++layer) {
      for (int token = 0; token < length(); ++token)
        sites.push_back({request.activation, layer, token});
    }
    read_clean(sites);
    read_unrestored();
    sums_.resize(config_.layers * differing_.size());
    const auto cells = static_cast<double>(differing_.size());
    for (int draw = 0; draw < draws_; ++draw) {
      ask(
          config_.layers * cells * cells / 4, [this, draw] { return patches(draw); },
          [this, draw](size_t i, Reply& reply) { take(i, chance_in(reply), draw + 1 == draws_); });
    }
  }

 private:
  [[nodiscard]] Inquiry spoilt(Inquiry inquiry, int draw) const {
    for (const int token : result.noised) {
      Random random(0, draw, token);
      inquiry.noise.resize(token + 1);
      for (int i = 0; i < config_.width; ++i)
        inquiry.noise[token].push_back(static_cast<float>(deviation_ * random.normal()));
    }
    return inquiry;
  }

  void read_unrestored() {
    const auto make = [this] {
      Inquiries inquiries = {asking(clean_), spoilt({.tokens = other_}, 0)};
      for (int draw = 0; draw < draws_; ++draw) inquiries.push_back(spoilt(asking(other_), draw));
      return inquiries;
    };
    ask(1.0 * draws_ * length(), make, [this](size_t i, Reply& reply) {
      if (i == 0) {
        result.answer = {answer_[0], chance_in(reply)};
        result.answer_text = model_.tokenizer.text(answer_);
      } else if (i == 1) {
        result.against = {spelt(other_), likeliest_of(reply)};
      } else {
        result.against.probability += chance_in(reply) / draws_;
      }
    });
    then([this] { publish(); });
  }

  [[nodiscard]] Inquiries patches(int draw) const {
    const Inquiry plain = spoilt(asking(other_), draw);
    Inquiries inquiries;
    for (int middle = 0; middle < config_.layers; ++middle) {
      for (const int token : differing_) {
        Inquiry& inquiry = inquiries.emplace_back(plain);
        for (int layer = 0; layer < config_.layers; ++layer) {
          if (std::abs(layer - middle) > request_.reach) continue;
          inquiry.replace.push_back({{request_.activation, layer, *result.partners[token]},
                                     clean_run_.recorded[(layer * length()) + token]});
        }
      }
    }
    return inquiries;
  }

  /// A layer's row is given once its last draw is in.
  void take(size_t cell, double chance, bool last_draw) {
    sums_[cell] += chance;
    if (!last_draw || (cell + 1) % differing_.size() != 0) return;
    auto& row = result.restored.emplace_back(length(), result.against.probability);
    for (size_t i = cell + 1 - differing_.size(); const int token : differing_)
      row[token] = sums_[i++] / draws_;
    publish();
  }

  TraceRequest request_;
  int draws_;
  double deviation_ = 0;
  std::vector<int> differing_;
  std::vector<double> sums_;  ///< At layer × differing tokens + token.
};

class TracingHeads : public Patching<HeadTrace> {
 public:
  TracingHeads(Model& model, const TraceRequest& request) : Patching(model, request) {
    std::vector<Site> sites;
    for (int layer = 0; layer < config_.layers; ++layer) {
      for (const Hook hook : {Hook::kHeads, Hook::kWeights}) {
        sites.push_back({&activation_of(hook), layer, length() - 1});
      }
    }
    read_clean(sites);
    result.restored.resize(config_.layers);
    result.weights.resize(config_.layers);
    ask(
        config_.layers * config_.heads / 2.0, [this] { return patches(); },
        [this](size_t i, Reply& reply) {
          const size_t layer = i / config_.heads;
          const float* weights =
              &clean_run_.recorded[(2 * layer) + 1][(i % config_.heads) * length()];
          result.restored[layer].push_back(chance_in(reply));
          result.weights[layer].emplace_back(weights, weights + length());
        });
  }

 private:
  [[nodiscard]] Inquiries patches() const {
    Inquiries inquiries;
    for (int layer = 0; layer < config_.layers; ++layer) {
      const Site site = {&activation_of(Hook::kHeads), layer, static_cast<int>(other_.size()) - 1};
      for (int head = 0; head < config_.heads; ++head) {
        const int start = head * config_.head_dim;
        const float* output = &clean_run_.recorded[2 * layer][start];
        inquiries.emplace_back(asking(other_)).replace = {
            {site, {output, output + config_.head_dim}, start}};
      }
    }
    return inquiries;
  }
};

}  // namespace

Started<Trace> start_trace(Model& model, const TraceRequest& request) {
  return std::make_shared<Tracing>(model, request);
}

Started<HeadTrace> start_head_trace(Model& model, const TraceRequest& request) {
  return std::make_shared<TracingHeads>(model, request);
}

}  // namespace mm::model
