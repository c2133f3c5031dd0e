#include "model/forward.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "model/row_kernel.hpp"
#include "model/threads.hpp"

namespace mm::model {
namespace {

/// Prompts whose next tokens are scored in one product. Each needs a float for every token.
constexpr size_t kScoredAtOnce = 16;

}  // namespace

void norm_heads(const Norm& norm, Rows& heads) {
  for (int row = 0; norm.gains.present() && row < heads.count(); ++row) {
    for (int start = 0; start < heads.width(); start += norm.gains.plan().columns)
      norm.forward(heads[row] + start, heads[row] + start);
  }
}

void unembed_residuals(const Weights& weights, const Rows& residuals, Rows& logits) {
  Rows normed(residuals.width(), residuals.count());
  for (int row = 0; row < normed.count(); ++row)
    weights.final_norm.forward(residuals[row], normed[row]);
  QuantisedRows quantised(residuals.width());
  quantise_rows(normed, quantised);
  weights.unembedding().apply(quantised, logits);
}

Forward::Forward(const Weights& weights, const std::vector<Write>& writes)
    : weights_(weights),
      writes_(writes),
      config_(weights.config),
      attention_(config_),
      rotary_(config_),
      residual_(config_.width),
      normed_(config_.width),
      queries_(config_.heads * config_.head_dim),
      keys_(config_.key_heads * config_.head_dim),
      values_(keys_.width()),
      heads_(queries_.width()),
      gates_(config_.units),
      ups_(config_.units),
      units_(config_.units),
      written_(config_.width),
      logits_(config_.vocabulary),
      quantised_normed_(config_.width),
      quantised_heads_(heads_.width()),
      quantised_units_(config_.units) {}

void Forward::begin(std::vector<Segment> segments, std::span<const std::vector<float>> residuals) {
  segments_ = std::move(segments);
  const int count = segments_.back().row + segments_.back().count;
  residual_.resize(count);
  std::vector<int> positions;
  for (const Segment& segment : segments_) {
    for (int i = 0; i < segment.count; ++i) {
      const int position = positions.emplace_back(segment.position + i);
      float* const residual = residual_[segment.row + i];
      if (residuals.empty()) {
        embed(*segment.inquiry, position, residual);
      } else {
        std::copy(residuals[position].begin(), residuals[position].end(), residual);
      }
    }
  }
  rotary_.place(positions);
}

void Forward::embed(const Inquiry& inquiry, int position, float* residual) const {
  weights_.embedding.read_row(inquiry.tokens[position], residual);
  if (weights_.positions.present()) {
    Rows place(config_.width, 1);
    weights_.positions.read_row(position, place[0]);
    add_scaled(1, place[0], place.stride(), residual);
  }
  if (std::cmp_less(position, inquiry.noise.size())) {
    for (const float noise : inquiry.noise[position]) *residual++ += noise;
  }
}

void Forward::run_layer(int layer) {
  layer_ = layer;
  run_attention(weights_.layers[layer]);
  run_mlp(weights_.layers[layer]);
  run_hooks(Hook::kResidual, residual_);
  run_hooks(Hook::kLogits, residual_);
}

void Forward::run_attention(const LayerWeights& weights) {
  norm_and_quantise(residual_, weights.attention_norm);
  apply(weights.query, normed_, quantised_normed_, queries_);
  apply(weights.key, normed_, quantised_normed_, keys_);
  apply(weights.value, normed_, quantised_normed_, values_);
  norm_heads(weights.query_norm, queries_);
  norm_heads(weights.key_norm, keys_);
  rotary_.forward(queries_);
  rotary_.forward(keys_);
  run_hooks(Hook::kQueries, queries_);
  run_hooks(Hook::kKeys, keys_);
  run_hooks(Hook::kValues, values_);

  for (const Segment& segment : segments_) {
    Pages& pages = segment.context->layers[layer_];
    if (segment.follows != nullptr) {
      pages = segment.follows->layers[layer_];
      pages.resize(pages_for(segment.position));
    }
    attention_.write(segment, keys_, values_, pages);
  }
  if (layer_ == config_.layers - 1) keep_last_tokens();
  heads_.resize(queries_.count());
  for (const Segment& segment : segments_) attention_.ask(segment, past_of(segment));
  attention_.read(queries_, heads_);
  run_hooks(Hook::kWeights, queries_);
  run_hooks(Hook::kSharpness, queries_);
  run_hooks(Hook::kHeads, heads_);

  quantise_rows(heads_, quantised_heads_);
  apply(weights.output, heads_, quantised_heads_, written_);
  run_hooks(Hook::kAttention, written_);
  write_to_residual(&Page::attention_shares);
}

Past Forward::past_of(const Segment& segment) const {
  return {&segment.context->layers[layer_], &segment.inquiry->blinding, layer_};
}

void Forward::keep_last_tokens() {
  for (const Segment& segment : segments_) {
    const Inquiry& inquiry = *segment.inquiry;
    if (inquiry.shares || !inquiry.record.empty() || inquiry.scored > 0) return;
  }
  for (int row = 0; Segment& segment : segments_) {
    const int skipped = segment.count - 1;
    if (skipped > 0)
      segment.context->shares_known = std::min(segment.context->shares_known, segment.position);
    for (Rows* rows : {&residual_, &queries_}) {
      std::memmove((*rows)[row], (*rows)[segment.row + skipped], rows->stride() * sizeof(float));
    }
    static_cast<TokenRun&>(segment) = {segment.position + skipped, row++, 1};
  }
  for (Rows* rows : {&residual_, &queries_}) rows->resize(static_cast<int>(segments_.size()));
}

void Forward::run_mlp(const LayerWeights& weights) {
  norm_and_quantise(residual_, weights.mlp_norm);
  apply(weights.gate, normed_, quantised_normed_, gates_);
  if (weights.up.matrix.present()) {
    apply(weights.up, normed_, quantised_normed_, ups_);
  } else {
    ups_.resize(gates_.count());
    std::fill_n(ups_[0], ups_.count() * ups_.stride(), 1.0F);
  }
  run_hooks(Hook::kGates, gates_);
  run_hooks(Hook::kUps, ups_);
  units_.resize(gates_.count());
  in_parallel(units_.count(), [&](int row, int /*thread*/) {
    activate(config_.architecture->nonlinearity, gates_[row], ups_[row], units_.stride(),
             units_[row]);
  });
  run_hooks(Hook::kUnits, units_);

  quantise_rows(units_, quantised_units_);
  apply(weights.down, units_, quantised_units_, written_);
  for (const Write& write : writes_) {
    for (int row = 0; write.layer == layer_ && row < units_.count(); ++row) {
      const float weight = dot(write.key.data(), units_[row], units_.stride());
      add_scaled(weight, write.value.data(), written_.stride(), written_[row]);
    }
  }
  run_hooks(Hook::kMlp, written_);
  write_to_residual(&Page::mlp_shares);
}

void Forward::predict() {
  struct Asked {
    const Segment* segment;
    int position;
  };
  std::vector<Asked> all;
  for (const Segment& segment : segments_) {
    const int first = std::max(segment.position, first_scored(*segment.inquiry));
    const int end = predicts(*segment.inquiry) ? segment.position + segment.count : 0;
    for (int position = first; position < end; ++position) all.push_back({&segment, position});
  }
  for (size_t first = 0; first < all.size(); first += kScoredAtOnce) {
    const auto group = std::span(all).subspan(first, std::min(kScoredAtOnce, all.size() - first));
    std::vector<int> rows;
    for (const auto [segment, position] : group)
      rows.push_back(segment->row + position - segment->position);
    unembed(rows);
    for (int i = 0; const auto [segment, position] : group) {
      const Inquiry& inquiry = *segment->inquiry;
      float* const logits = logits_[i++];
      if (std::cmp_equal(position + 1, inquiry.tokens.size())) {
        rank_tokens(logits, config_.vocabulary, inquiry, *segment->reply);
      } else {
        const int next = inquiry.tokens[position + 1];
        Reply& reply = *segment->reply;
        reply.guessed += highest(logits, config_.vocabulary, 1)[0] == next ? 1 : 0;
        const double total = exponentiate(logits, config_.vocabulary, logits_.stride());
        reply.likelihood *= logits[next] / total;
        reply.surprise -= std::log2(logits[next] / total);
      }
    }
  }
}

void Forward::apply(const Linear& linear, const Rows& inputs, const QuantisedRows& quantised,
                    Rows& outputs) const {
  linear.matrix.apply(quantised, outputs);
  // At a text's first token a few units fire a thousand times harder than the rest, and later ones
  // cancel them. The errors of 8-bit weights would be as large as what remains.
  for (const Segment& segment : segments_) {
    if (segment.position == 0) linear.matrix.refine(inputs[segment.row], outputs[segment.row]);
  }
  linear.add_bias(outputs);
}

void Forward::norm_and_quantise(const Rows& rows, const Norm& norm) {
  normed_.resize(rows.count());
  in_parallel(rows.count(),
              [&](int row, int /*thread*/) { norm.forward(rows[row], normed_[row]); });
  quantise_rows(normed_, quantised_normed_);
}

void Forward::write_to_residual(std::array<float, kPageTokens> Page::* shares) {
  for (const Segment& segment : segments_) {
    const Pages& pages = segment.context->layers[layer_];
    for (int i = 0; i < segment.count; ++i) {
      const int position = segment.position + i;
      ((*pages[position / kPageTokens]).*shares)[position % kPageTokens] = add_to_residual(
          written_[segment.row + i], residual_.stride(), residual_[segment.row + i]);
    }
  }
}

void Forward::unembed(std::span<const int> rows) {
  Rows chosen(config_.width, static_cast<int>(rows.size()));
  for (int i = 0; const int row : rows) std::copy_n(residual_[row], config_.width, chosen[i++]);
  unembed_residuals(weights_, chosen, logits_);
}

void Forward::run_hooks(Hook hook, Rows& rows) {
  for (const Segment& segment : segments_) {
    // The row of a site that is in this block, at this layer and hook, or else −1.
    const auto row_of = [&](const Site& site) {
      const int i = site.token - segment.position;
      const bool now = site.activation->hook == hook && site.layer == layer_;
      return now && i >= 0 && i < segment.count ? segment.row + i : -1;
    };
    for (const Replacement& replacement : segment.inquiry->replace) {
      const int row = row_of(replacement);
      if (row < 0) continue;
      for (float* number = rows[row] + replacement.start; const float value : replacement.values) {
        *number = replacement.add ? *number + value : value;
        ++number;
      }
    }
    for (int i = 0; const Site& site : segment.inquiry->record) {
      std::vector<float>& recorded = segment.reply->recorded[i++];
      const int row = row_of(site);
      if (row < 0) continue;
      if (hook == Hook::kWeights) {
        recorded = attention_.weights(site.token, rows[row], past_of(segment));
        continue;
      }
      if (hook == Hook::kSharpness) {
        recorded = attention_.sharpness(site.token, rows[row], segment.context->layers[layer_]);
        continue;
      }
      if (hook == Hook::kLogits) unembed({&row, 1});
      const std::span<float> numbers = hook == Hook::kLogits ? logits_.span(0) : rows.span(row);
      recorded.assign(numbers.begin(), numbers.end());
    }
  }
}

}  // namespace mm::model
