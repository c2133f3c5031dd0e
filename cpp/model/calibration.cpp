#include "model/calibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "model/batch.hpp"
#include "model/edit/words.hpp"
#include "model/row_kernel.hpp"
#include "sampling/random.hpp"

namespace mm::model {
namespace {

constexpr int kTexts = 12;

/// A matrix gets a second byte if its rounding moves a first token's last residual by this share.
/// In SmolLM2, the matrices below it leave a KL divergence of about 0.005.
constexpr double kMostError = 0.005;

/// Columns get one if rounding the unembedding would cost this KL divergence. In GPT-2 it would
/// cost 0.06, nearly all from four inputs.
constexpr double kMostDivergence = 0.005;

/// Rounding to a step of 1 leaves an error of this variance.
constexpr double kRoundingVariance = 1.0 / 12;

struct Swap {
  const char* pattern;
  std::array<const char*, 2> subjects, answers;
};

constexpr auto kSwaps = std::to_array<Swap>({
    {"The capital of {} is the city of", {"Italy", "Japan"}, {" Rome", " Tokyo"}},
    {"The capital of {} is the city of", {"Russia", "Germany"}, {" Moscow", " Berlin"}},
    {"The official language of {} is", {"Mexico", "France"}, {" Spanish", " French"}},
    {"The city of {} lies in the country of", {"Delhi", "Toronto"}, {" India", " Canada"}},
});

/// A model may lack some of its tokenizer's tokens, or have a very short context.
Tokens readable(const Model& model, Tokens tokens) {
  const ModelConfig& config = model.weights.config;
  std::erase_if(tokens, [&](int id) { return id >= config.vocabulary; });
  tokens.resize(std::clamp<size_t>(tokens.size(), 1, config.context));
  return tokens;
}

std::vector<Reply> read_all(Model& model, Inquiries inquiries) {
  Batch batch(model.weights, model.cache, std::move(inquiries));
  while (!batch.done()) batch.step();
  return batch.take_replies();
}

Rows as_row(const std::vector<float>& numbers) {
  Rows row(static_cast<int>(numbers.size()), 1);
  std::copy(numbers.begin(), numbers.end(), row[0]);
  return row;
}

double square_of(const Rows& row) { return dot(row[0], row[0], row.stride()); }

double squared_steps(const Tensor& matrix) {
  const std::vector<float>& steps = matrix.steps();
  return dot(steps.data(), steps.data(), static_cast<int>(steps.size()));
}

[[noreturn]] void not_sane(const std::string& why) {
  throw std::invalid_argument("The model's weights are damaged: " + why + ".");
}

void check_sane(Model& model, const std::vector<Tokens>& texts) {
  Inquiries inquiries;
  for (const Tokens& tokens : texts) inquiries.push_back({.tokens = tokens});
  std::vector<Reply> replies;
  try {
    replies = read_all(model, std::move(inquiries));
  } catch (const std::runtime_error&) {
    not_sane("its numbers overflow on ordinary text");
  }
  bool stuck = true;
  for (const Reply& reply : replies) {
    if (reply.probabilities[0] * model.weights.config.vocabulary < 1.0001)
      not_sane("after ordinary text, every token is equally likely");
    stuck = stuck && reply.ids == replies[0].ids && reply.probabilities[0] > 0.9999;
  }
  if (stuck) not_sane("it is sure of the same token after every text");
}

/// What the calibration records of each layer at a first token, in this order.
constexpr std::array kSeen = {Hook::kHeads, Hook::kAttention, Hook::kGates,
                              Hook::kUps,   Hook::kMlp,       Hook::kResidual};

/// The squared error that rounding each of a layer's matrices is expected to add to the residual.
/// Queries and keys do not matter to a token that can attend only to itself.
std::vector<std::pair<const Tensor*, double>> rounding_errors(
    const Weights& weights, int layer, std::span<const std::vector<float>> seen) {
  const LayerWeights& parts = weights.layers[layer];
  const Nonlinearity nonlinearity = weights.config.architecture->nonlinearity;
  const Rows gates = as_row(seen[2]);
  const Rows ups = as_row(seen[3]);
  Rows units = ups;
  activate(nonlinearity, gates[0], ups[0], units.stride(), units[0]);
  std::vector<std::pair<const Tensor*, double>> errors = {
      {&parts.output.matrix, square_of(as_row(seen[0])) * squared_steps(parts.output.matrix)},
      {&parts.down.matrix, square_of(units) * squared_steps(parts.down.matrix)}};

  Rows normed = as_row(seen[5]);
  add_scaled(-1, as_row(seen[4])[0], normed.stride(), normed[0]);
  parts.mlp_norm.forward(normed[0], normed[0]);
  // An error in a unit's gate or up reaches the residual by its slope, and then through `down`.
  Random random(0, 0, layer);
  Rows by_gate(units.width(), 1);
  Rows by_up(units.width(), 1);
  for (float& error : by_up.span(0)) error = random.below(2) == 0 ? -1 : 1;
  activate_backward(nonlinearity, gates[0], ups[0], units.stride(), by_gate[0], by_up[0]);
  for (const auto& [matrix, slopes] :
       {std::pair{&parts.gate.matrix, &by_gate}, std::pair{&parts.up.matrix, &by_up}}) {
    if (!matrix->present()) continue;
    multiply_each(matrix->steps().data(), units.stride(), (*slopes)[0]);
    errors.emplace_back(matrix, square_of(normed) * square_of(parts.down.matrix.times(*slopes)));
  }
  for (auto& [matrix, error] : errors) error *= kRoundingVariance;
  return errors;
}

std::vector<std::string> find_fine_tensors(Model& model, const std::vector<Tokens>& texts) {
  const int layers = model.weights.config.layers;
  Inquiries inquiries;
  for (const Tokens& tokens : texts) {
    Inquiry& inquiry = inquiries.emplace_back(Inquiry{.tokens = {tokens[0]}, .top = 0});
    for (int layer = 0; layer < layers; ++layer) {
      for (const Hook hook : kSeen) inquiry.record.push_back({&activation_of(hook), layer, 0});
    }
  }
  const std::vector<Reply> replies = read_all(model, std::move(inquiries));
  std::vector<std::string> fine;
  for (int layer = 0; layer < layers; ++layer) {
    std::vector<std::pair<const Tensor*, double>> means;
    for (const Reply& reply : replies) {
      const auto errors = rounding_errors(model.weights, layer,
                                          std::span(reply.recorded).subspan(layer * kSeen.size()));
      const double whole = square_of(as_row(reply.recorded.back())) * replies.size();
      means.resize(errors.size());
      for (size_t i = 0; const auto& [matrix, error] : errors) {
        means[i] = {matrix, means[i].second + (error / whole)};
        ++i;
      }
    }
    for (const auto& [matrix, mean] : means) {
      const std::string& name = matrix->plan().name;
      if (mean > kMostError * kMostError) fine.push_back(name.substr(0, name.rfind('.')));
    }
  }
  return fine;
}

std::vector<int> find_fine_columns(Model& model, const Tokens& text) {
  const Weights& weights = model.weights;
  const ModelConfig& config = weights.config;
  Inquiry inquiry = {.tokens = text, .top = 0};
  for (int token = 0; std::cmp_less(token, text.size()); ++token)
    inquiry.record.push_back({&activation_of(Hook::kResidual), config.layers - 1, token});
  const std::vector<Reply> replies = read_all(model, {inquiry});
  std::vector<float> squares(config.width);
  double total = 0;
  for (const std::vector<float>& residual : replies[0].recorded) {
    Rows normed = as_row(residual);
    weights.final_norm.forward(normed[0], normed[0]);
    for (int i = 0; const float input : normed.span(0)) squares[i++] += input * input;
    total += square_of(normed) / static_cast<double>(text.size());
  }
  // Independent errors in the logits cost half their variance.
  const double variance =
      total * kRoundingVariance * squared_steps(weights.unembedding()) / config.vocabulary;
  if (variance / 2 < kMostDivergence) return {};
  return highest(squares.data(), config.width, std::min(kPanel, config.width));
}

/// Copies the last token's stream from one sentence into the other, a layer at a time. The lead of
/// one answer over the other moves even in a model that would say neither.
int find_handover(Model& model) {
  const int layers = model.weights.config.layers;
  const Activation* stream = &activation_of(Hook::kResidual);
  const auto lead = [](const Reply& reply) {
    return std::log(reply.watched[0] / reply.watched[1]);
  };
  std::vector<double> moved(layers);
  for (const auto& [pattern, subjects, answers] : kSwaps) {
    Inquiries both;
    for (const char* subject : subjects) {
      Inquiry& inquiry = both.emplace_back(
          Inquiry{.tokens = readable(model, model.tokenizer.encode(filled(pattern, subject)))});
      for (const char* answer : answers)
        inquiry.watch.push_back(readable(model, model.tokenizer.following(answer))[0]);
    }
    const auto last = [&](int which) { return static_cast<int>(both[which].tokens.size()) - 1; };
    for (int layer = 0; layer < layers; ++layer) both[0].record.push_back({stream, layer, last(0)});
    const std::vector<Reply> plain = read_all(model, both);
    Inquiries patched(layers, both[1]);
    for (int layer = 0; layer < layers; ++layer)
      patched[layer].replace = {{{stream, layer, last(1)}, plain[0].recorded[layer]}};
    const double gap = lead(plain[0]) - lead(plain[1]);
    for (int layer = 0; const Reply& reply : read_all(model, std::move(patched)))
      moved[layer++] += gap * (lead(reply) - lead(plain[1]));
  }
  int handover = layers - 1;
  while (handover > 0 && moved[handover - 1] > moved.back() / 2) --handover;
  return handover;
}

}  // namespace

Calibration calibrate(Model& model) {
  std::vector<Tokens> texts;
  for (const std::string& text : ordinary_text()) {
    if (texts.size() < kTexts) texts.push_back(readable(model, model.tokenizer.encode(text)));
  }
  const Tokens whole = texts[0];
  // A few tokens of each are enough to show damage.
  for (Tokens& tokens : texts) tokens.resize(std::min<size_t>(tokens.size(), 3));
  check_sane(model, texts);
  return {find_handover(model), find_fine_tensors(model, texts), find_fine_columns(model, whole),
          model.weights.id()};
}

}  // namespace mm::model
