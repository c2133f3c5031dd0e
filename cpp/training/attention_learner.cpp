#include "training/attention_learner.hpp"

#include <algorithm>
#include <cmath>

#include "sampling/random.hpp"
#include "simd.hpp"

namespace mm {
namespace {

static_assert(kNoLabel == kNoObject);

using WeightView = Eigen::Map<const FloatMatrix>;
using SlopeView = Eigen::Map<FloatMatrix>;

/// The steepest score that a sigmoid is given. Beyond it, single precision sees only 0 or 1.
constexpr float kSteepestScore = 30;

/// out += scale · a · b. Eigen's order of additions depends on whether it can vectorise, and
/// training magnifies the last bit until two toolchains recall different facts.
template <typename A, typename B>
void add_product(const A& a, const B& b, float scale, float* out) {
  for (int row = 0; row < a.rows(); ++row) {
    for (int column = 0; column < b.cols(); ++column) {
      float sum = 0;
      for (int i = 0; i < a.cols(); ++i) sum += a(row, i) * b(i, column);
      *out++ += scale * sum;
    }
  }
}

}  // namespace

AttentionLearner::AttentionLearner(const Database& database, const LayerWidths& widths,
                                   uint32_t seed, Frozen frozen)
    : layout_(database, widths), seed_(seed), frozen_(frozen), facts_(database.facts()) {
  const int dim = layout_.model_dim;
  const int subjects = padded_columns(layout_.subjects);
  const int tokens = padded_columns(layout_.tokens());
  for (int predicate = 0; predicate < layout_.predicates; ++predicate) {
    for (int s = 0; s < subjects; ++s) {
      labels_.push_back(s < layout_.subjects ? database.answer(s, predicate) : kNoLabel);
    }
  }
  const int circuit_rows = 2 * layout_.heads * dim;
  circuits_ = circuits_slope_ = FloatMatrix::Zero(circuit_rows, dim);
  embedded_ = embedded_slope_ = embedded_return_ = Batch::Zero(dim, tokens);
  projected_ = projected_slope_ = Batch::Zero(circuit_rows, tokens);
  attention_ = attention_slope_ = Batch::Zero(layout_.heads, subjects);
  residual_ = residual_slope_ = Batch::Zero(dim, subjects);
  logits_ = Batch::Zero(layout_.objects, subjects);
}

double AttentionLearner::multiply_adds() const {
  const int dim = layout_.model_dim;
  const int for_pair = layout_.objects * (3 * dim + 16) + 12 * layout_.heads * dim;
  return 1.0 * static_cast<double>(labels_.size()) * for_pair +
         6.0 * layout_.heads * dim * dim * (layout_.tokens() + 64);
}

std::vector<float> AttentionLearner::initial_weights() const {
  Random random(seed_, kInitialWeightStream);
  std::vector<float> weights;
  const auto draw_until = [&](int end, double variance) {
    while (static_cast<int>(weights.size()) < end) {
      weights.push_back(static_cast<float>(random.normal() * std::sqrt(variance)));
    }
  };
  const double fan_in = layout_.model_dim;
  draw_until(layout_.unembedding(), 1);
  draw_until(layout_.query(0), 1 / fan_in);
  for (int head = 0; head < layout_.heads; ++head) {
    // W_Q and W_K multiply each other's gradients, so if both start at zero they stay there.
    draw_until(layout_.value(head), frozen_.attention ? 0 : 1 / fan_in);
    draw_until(layout_.output(head), 1 / fan_in);
    draw_until(layout_.query(head + 1), 1.0 / layout_.vo_dim);
  }
  return weights;
}

void AttentionLearner::add_gradient(const float* weights, float* gradient, Score* score) {
  const float* const unembedding = weights + layout_.unembedding();
  project_tokens(weights);
  embedded_slope_.setZero();
  projected_slope_.setZero();
  for (int predicate = 0; predicate < layout_.predicates; ++predicate) {
    const int token = layout_.subjects + predicate;
    attend(token);
    write_residual(token);
    combine_rows({unembedding, 1, layout_.objects}, residual_, logits_);
    cross_entropy_gradient(logits_, &labels_[predicate * logits_.cols()], score);

    add_row_dots(residual_, logits_, gradient + layout_.unembedding());
    combine_rows({unembedding, layout_.objects, 1}, logits_, residual_slope_);
    back_through_residual(token);
    back_through_attention(token);
  }
  back_through_circuits(weights, gradient);
}

void AttentionLearner::project_tokens(const float* weights) {
  const int dim = layout_.model_dim;
  const float scale = 1 / std::sqrt(static_cast<float>(layout_.qk_dim));
  circuits_.setZero();
  for (int h = 0; h < layout_.heads; ++h) {
    const WeightView query(weights + layout_.query(h), dim, layout_.qk_dim);
    const WeightView key(weights + layout_.key(h), dim, layout_.qk_dim);
    const WeightView value(weights + layout_.value(h), dim, layout_.vo_dim);
    const WeightView output(weights + layout_.output(h), layout_.vo_dim, dim);
    add_product(output.transpose(), value.transpose(), 1, &circuits_(write_row(h), 0));
    add_product(key, query.transpose(), scale, &circuits_(look_row(h), 0));
  }
  embedded_.leftCols(layout_.tokens()) = WeightView(weights, layout_.tokens(), dim).transpose();
  combine_rows({circuits_.data(), dim, 1}, embedded_, projected_);
}

void AttentionLearner::attend(int token) {
  const int dim = layout_.model_dim;
  const int tokens = static_cast<int>(projected_.cols());
  const int subjects = static_cast<int>(attention_.cols());
  combine_rows({&projected_(look_row(0), token), dim * tokens, tokens}, embedded_, attention_);
  for (int h = 0; h < layout_.heads; ++h) {
    float own_score = 0;
    for (int i = 0; i < dim; ++i) {
      own_score += projected_(look_row(h) + i, token) * embedded_(i, token);
    }
    float* const scores = &attention_(h, 0);
    for (int s = 0; s < subjects; s += 4) {
      const Float4 lag = own_score - load4(scores + s);
      const Float4 clamped = min4(splat(kSteepestScore), max4(splat(-kSteepestScore), lag));
      store4(scores + s, 1.0F / (1.0F + exp2_4(clamped * kLog2E)));
    }
  }
}

void AttentionLearner::write_residual(int token) {
  const int subjects = static_cast<int>(residual_.cols());
  for (int i = 0; i < layout_.model_dim; ++i) {
    float* const residual = &residual_(i, 0);
    std::fill_n(residual, subjects, embedded_(i, token));
    for (int h = 0; h < layout_.heads; ++h) {
      const float* const shares = &attention_(h, 0);
      const float* const writes = &projected_(write_row(h) + i, 0);
      const Float4 own = splat(writes[token]);
      for (int s = 0; s < subjects; s += 4) {
        const Float4 blend = own + load4(shares + s) * (load4(writes + s) - own);
        store4(residual + s, load4(residual + s) + blend);
      }
    }
  }
}

void AttentionLearner::back_through_residual(int token) {
  const int subjects = static_cast<int>(residual_.cols());
  attention_slope_.setZero();
  for (int i = 0; i < layout_.model_dim; ++i) {
    const float* const slopes = &residual_slope_(i, 0);
    Float4 totals = {};
    for (int s = 0; s < subjects; s += 4) totals += load4(slopes + s);
    const float total = sum_lanes(totals);
    embedded_slope_(i, token) += total;
    for (int h = 0; h < layout_.heads; ++h) {
      const float* const shares = &attention_(h, 0);
      const float* const writes = &projected_(write_row(h) + i, 0);
      float* const share_slopes = &attention_slope_(h, 0);
      float* const write_slopes = &projected_slope_(write_row(h) + i, 0);
      const Float4 own = splat(writes[token]);
      Float4 to_subjects = {};
      for (int s = 0; s < subjects; s += 4) {
        const Float4 slope = load4(slopes + s);
        const Float4 to_subject = slope * load4(shares + s);
        store4(share_slopes + s, load4(share_slopes + s) + slope * (load4(writes + s) - own));
        store4(write_slopes + s, load4(write_slopes + s) + to_subject);
        to_subjects += to_subject;
      }
      write_slopes[token] += total - sum_lanes(to_subjects);
    }
  }
}

void AttentionLearner::back_through_attention(int token) {
  const int subjects = static_cast<int>(attention_.cols());
  for (int h = 0; h < layout_.heads; ++h) {
    float* const slopes = &attention_slope_(h, 0);
    const float* const shares = &attention_(h, 0);
    Float4 totals = {};
    for (int s = 0; s < subjects; s += 4) {
      const Float4 share = load4(shares + s);
      const Float4 slope = load4(slopes + s) * share * (1.0F - share);
      store4(slopes + s, slope);
      totals += slope;
    }
    const float total = sum_lanes(totals);
    for (int i = 0; i < layout_.model_dim; ++i) {
      const float look = projected_(look_row(h) + i, token);
      const float* const embedded = &embedded_(i, 0);
      float* const embedded_slopes = &embedded_slope_(i, 0);
      Float4 to_look = {};
      for (int s = 0; s < subjects; s += 4) {
        const Float4 slope = load4(slopes + s);
        store4(embedded_slopes + s, load4(embedded_slopes + s) + slope * look);
        to_look += slope * load4(embedded + s);
      }
      projected_slope_(look_row(h) + i, token) += sum_lanes(to_look) - total * embedded[token];
      embedded_slopes[token] -= total * look;
    }
  }
}

void AttentionLearner::back_through_circuits(const float* weights, float* gradient) {
  const int dim = layout_.model_dim;
  if (!frozen_.embeddings) {
    combine_rows({circuits_.data(), 1, dim}, projected_slope_, embedded_return_);
    embedded_slope_ += embedded_return_;
    SlopeView(gradient, layout_.tokens(), dim) +=
        embedded_slope_.leftCols(layout_.tokens()).transpose();
  }
  circuits_slope_.setZero();
  add_row_dots(projected_slope_, embedded_, circuits_slope_.data());

  const int qk = layout_.qk_dim;
  const int vo = layout_.vo_dim;
  const float scale = 1 / std::sqrt(static_cast<float>(qk));
  for (int h = 0; h < layout_.heads; ++h) {
    const WeightView write(&circuits_slope_(write_row(h), 0), dim, dim);
    const WeightView look(&circuits_slope_(look_row(h), 0), dim, dim);
    const WeightView query(weights + layout_.query(h), dim, qk);
    const WeightView key(weights + layout_.key(h), dim, qk);
    const WeightView value(weights + layout_.value(h), dim, vo);
    const WeightView output(weights + layout_.output(h), vo, dim);
    add_product(look.transpose(), key, scale, gradient + layout_.query(h));
    add_product(look, query, scale, gradient + layout_.key(h));
    add_product(write.transpose(), output.transpose(), 1, gradient + layout_.value(h));
    add_product(value.transpose(), write.transpose(), 1, gradient + layout_.output(h));
  }
}

}  // namespace mm
