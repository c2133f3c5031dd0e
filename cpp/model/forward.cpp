#include "model/forward.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "model/row_kernel.hpp"

namespace mm::model {
namespace {

/// Prompts whose next tokens are scored in one product. Each needs a float for every token.
constexpr size_t kScoredAtOnce = 16;

void rotate_heads(const Rows& rotary, Rows& heads) {
  for (int row = 0; row < heads.count(); ++row) {
    for (int start = 0; start < heads.width(); start += rotary.width()) {
      rotate(heads[row] + start, rotary.width(), rotary[row]);
    }
  }
}

}  // namespace

void unembed_residuals(const Weights& weights, const Rows& residuals, Rows& logits) {
  Rows normed(residuals.width());
  QuantisedRows quantised(residuals.width());
  rms_norm(residuals, weights.final_norm.gains(), static_cast<float>(weights.config.norm_epsilon),
           normed);
  quantise_rows(normed, quantised);
  weights.unembedding().apply(quantised, logits);
}

Forward::Forward(const Weights& weights, const std::vector<Write>& writes)
    : weights_(weights),
      writes_(writes),
      config_(weights.config),
      attention_(config_),
      rotary_(config_.head_dim),
      residual_(config_.width),
      normed_(config_.width),
      queries_(config_.heads * config_.head_dim),
      keys_(config_.key_heads * config_.head_dim),
      values_(keys_.width()),
      heads_(queries_.width()),
      gates_(config_.units),
      units_(config_.units),
      written_(config_.width),
      logits_(config_.vocabulary),
      quantised_normed_(config_.width),
      quantised_heads_(heads_.width()),
      quantised_units_(config_.units) {}

void Forward::begin(std::vector<Segment> segments, std::span<const std::vector<float>> residuals) {
  segments_ = std::move(segments);
  const int count = segments_.back().row + segments_.back().count;
  for (Rows* rows : {&residual_, &rotary_}) rows->resize(count);
  for (const Segment& segment : segments_) {
    for (int i = 0; i < segment.count; ++i) {
      const int position = segment.position + i;
      float* const residual = residual_[segment.row + i];
      if (residuals.empty()) {
        weights_.embedding.read_row(segment.inquiry->tokens[position], residual);
      } else {
        std::copy(residuals[position].begin(), residuals[position].end(), residual);
      }
      fill_rotary(config_.rotary_base, config_.head_dim, position, rotary_[segment.row + i]);
    }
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
  rotate_heads(rotary_, queries_);
  rotate_heads(rotary_, keys_);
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
  for (const Segment& segment : segments_)
    attention_.read(segment, queries_, segment.context->layers[layer_], heads_);
  run_hooks(Hook::kWeights, queries_);
  run_hooks(Hook::kSharpness, queries_);
  run_hooks(Hook::kHeads, heads_);

  quantise_rows(heads_, quantised_heads_);
  apply(weights.output, heads_, quantised_heads_, written_);
  run_hooks(Hook::kAttention, written_);
  write_to_residual(&Page::attention_shares);
}

void Forward::keep_last_tokens() {
  for (const Segment& segment : segments_) {
    if (segment.inquiry->shares || !segment.inquiry->record.empty()) return;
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
  apply(weights.up, normed_, quantised_normed_, units_);
  run_hooks(Hook::kGates, gates_);
  run_hooks(Hook::kUps, units_);
  swiglu(gates_[0], gates_.count() * gates_.stride(), units_[0]);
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
  std::vector<const Segment*> ending;
  for (const Segment& segment : segments_) {
    const bool ends =
        std::cmp_equal(segment.position + segment.count, segment.inquiry->tokens.size());
    if (ends && predicts(*segment.inquiry)) ending.push_back(&segment);
  }
  for (size_t first = 0; first < ending.size(); first += kScoredAtOnce) {
    const auto group =
        std::span(ending).subspan(first, std::min(kScoredAtOnce, ending.size() - first));
    std::vector<int> rows;
    for (const Segment* segment : group) rows.push_back(segment->row + segment->count - 1);
    unembed(rows);
    for (int i = 0; const Segment* segment : group) {
      rank_tokens(logits_[i++], config_.vocabulary, *segment->inquiry, *segment->reply);
    }
  }
}

void Forward::apply(const Tensor& matrix, const Rows& inputs, const QuantisedRows& quantised,
                    Rows& outputs) const {
  matrix.apply(quantised, outputs);
  // At a text's first token a few units fire a thousand times harder than the rest, and later ones
  // cancel them. The errors of 8-bit weights would be as large as what remains.
  for (const Segment& segment : segments_) {
    if (segment.position == 0) matrix.refine(inputs[segment.row], outputs[segment.row]);
  }
}

void Forward::norm_and_quantise(const Rows& rows, const Tensor& norm) {
  rms_norm(rows, norm.gains(), static_cast<float>(config_.norm_epsilon), normed_);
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
  Rows chosen(config_.width);
  chosen.resize(static_cast<int>(rows.size()));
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
        recorded = attention_.weights(site.token, rows[row], segment.context->layers[layer_]);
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
