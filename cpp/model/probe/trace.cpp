#include "model/probe/trace.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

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

/// Reads the clean sentence, and keeps its answer and what is to be restored.
template <typename Result>
class Patching : public ModelOperation<Result> {
 protected:
  Patching(Model& model, const TraceRequest& request)
      : ModelOperation<Result>(model),
        clean_(model.encode(request.prompt)),
        other_(model.encode(request.against)) {
    const size_t longest = std::max(clean_.size(), other_.size());
    if (longest > kMostTracedTokens) {
      throw std::invalid_argument("A sentence has " + std::to_string(longest) +
                                  " tokens, and a trace takes at most " +
                                  std::to_string(kMostTracedTokens));
    }
    if (clean_ == other_) {
      throw std::invalid_argument("The two sentences are the same, so there is nothing to restore");
    }
  }

  void read_clean(const std::vector<Site>& record) {
    this->ask(
        length(), [this, record] { return Inquiries{{.tokens = clean_, .record = record}}; },
        [this](size_t /*index*/, Reply& reply) { clean_run_ = std::move(reply); });
  }

  [[nodiscard]] Inquiry patched() const {
    return {.tokens = other_, .top = 0, .watch = clean_run_.ids};
  }
  [[nodiscard]] int length() const { return static_cast<int>(clean_.size()); }

  Tokens clean_, other_;
  Reply clean_run_;
};

class Tracing : public Patching<Trace> {
 public:
  Tracing(Model& model, const TraceRequest& request) : Patching(model, request) {
    const int parting = shared_start(clean_, other_);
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
    ask(
        length(), [this] { return Inquiries{{.tokens = other_, .watch = clean_run_.ids}}; },
        [this](size_t /*index*/, Reply& reply) {
          result.answer = likeliest_of(clean_run_);
          result.against = {spelt(other_), likeliest_of(reply), reply.watched[0]};
          row_.assign(length(), reply.watched[0]);
          publish();
        });
    const auto cells = static_cast<double>(differing_.size());
    ask(
        config_.layers * cells * cells / 4, [this, request] { return patches(request); },
        [this](size_t i, Reply& reply) {
          const int token = differing_[i % differing_.size()];
          row_[token] = reply.watched[0];
          if (token != differing_.back()) return;
          result.restored.push_back(row_);
          publish();
        });
  }

 private:
  [[nodiscard]] Inquiries patches(const TraceRequest& request) const {
    Inquiries inquiries;
    for (int middle = 0; middle < config_.layers; ++middle) {
      for (const int token : differing_) {
        Inquiry& inquiry = inquiries.emplace_back(patched());
        for (int layer = 0; layer < config_.layers; ++layer) {
          if (std::abs(layer - middle) > request.reach) continue;
          inquiry.replace.push_back({{request.activation, layer, *result.partners[token]},
                                     clean_run_.recorded[(layer * length()) + token]});
        }
      }
    }
    return inquiries;
  }

  std::vector<int> differing_;
  std::vector<double> row_;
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
          result.restored[layer].push_back(reply.watched[0]);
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
        inquiries.emplace_back(patched()).replace = {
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
