#include "training/layer.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "checks.hpp"
#include "training/batch.hpp"

namespace mm {
namespace {

constexpr int kListedCandidates = 6;

std::vector<int> leading_candidates(const std::vector<double>& logits, int listed, int right) {
  std::vector<int> order(logits.size());
  std::iota(order.begin(), order.end(), 0);
  for (auto place = order.begin(); place < order.begin() + listed; ++place) {
    const auto lower = [&logits](int a, int b) { return logits[a] < logits[b]; };
    std::iter_swap(place, std::max_element(place, order.end(), lower));
  }
  order.resize(listed);
  if (right != kNoObject && std::count(order.begin(), order.end(), right) == 0) {
    order.back() = right;
  }
  return order;
}

void list_candidates(Matrix parts, int right, LayerAnswers& answers) {
  std::vector<double> logits(parts.cols());
  for (int part = 0; part < parts.rows(); ++part) {
    const double mean = parts.row(part).mean();
    for (int object = 0; object < parts.cols(); ++object) {
      parts(part, object) -= mean;
      logits[object] += parts(part, object);
    }
  }
  const double highest = *std::max_element(logits.begin(), logits.end());
  double total = 0;
  for (const double logit : logits) total += std::exp(logit - highest);

  for (const int object : leading_candidates(logits, answers.listed, right)) {
    answers.candidates.push_back(object);
    answers.probabilities.push_back(static_cast<float>(std::exp(logits[object] - highest) / total));
    for (int part = 0; part < parts.rows(); ++part) {
      answers.parts.push_back(static_cast<float>(parts(part, object)));
    }
  }
}

}  // namespace

LayerLayout::LayerLayout(const Database& database, const LayerWidths& widths)
    : LayerWidths(widths),
      subjects(database.subjects),
      predicates(database.predicates),
      objects(database.objects) {
  check_database(database);
  check_range("modelDim", model_dim, 1, 32);
  check_range("heads", heads, 1, 8);
  check_range("qkDim", qk_dim, 1, 32);
  check_range("voDim", vo_dim, 1, 32);
}

LayerTensor::LayerTensor(const LayerLayout& layout, const float* weights) : layout_(layout) {
  const int dim = layout.model_dim;
  const Matrix embedding = widen(weights, layout.tokens(), dim);
  const Matrix unembedding = widen(weights + layout.unembedding(), dim, layout.objects);
  direct_ = multiply(embedding, unembedding);
  for (int h = 0; h < layout.heads; ++h) {
    const Matrix values = multiply(embedding, widen(weights + layout.value(h), dim, layout.vo_dim));
    const Matrix output = widen(weights + layout.output(h), layout.vo_dim, dim);
    heads_.push_back({multiply(embedding, widen(weights + layout.query(h), dim, layout.qk_dim)),
                      multiply(embedding, widen(weights + layout.key(h), dim, layout.qk_dim)),
                      multiply(values, multiply(output, unembedding))});
  }
}

double LayerTensor::attention(int head, int subject, int predicate) const {
  const Head& circuit = heads_[head];
  const int token = layout_.subjects + predicate;
  double lead = 0;
  for (int i = 0; i < layout_.qk_dim; ++i) {
    lead += circuit.queries(token, i) * (circuit.keys(subject, i) - circuit.keys(token, i));
  }
  // A softmax over two positions is the sigmoid of their difference.
  return 1 / (1 + std::exp(-lead / std::sqrt(layout_.qk_dim)));
}

Matrix LayerTensor::parts(int subject, int predicate) const {
  const int token = layout_.subjects + predicate;
  Matrix parts(1 + layout_.heads, layout_.objects);
  parts.row(0) = direct_.row(token);
  for (int h = 0; h < layout_.heads; ++h) {
    const double share = attention(h, subject, predicate);
    const Matrix& votes = heads_[h].votes;
    parts.row(1 + h) = share * votes.row(subject) + (1 - share) * votes.row(token);
  }
  return parts;
}

LayerAnswers ask_every_pair(const Database& database, const LayerWidths& widths,
                            const float* weights) {
  const LayerTensor tensor(LayerLayout(database, widths), weights);
  LayerAnswers answers;
  answers.listed = std::min(kListedCandidates, database.objects);
  for (int subject = 0; subject < database.subjects; ++subject) {
    for (int p = 0; p < database.predicates; ++p) {
      list_candidates(tensor.parts(subject, p), database.answer(subject, p), answers);
      for (int head = 0; head < widths.heads; ++head) {
        answers.attention.push_back(static_cast<float>(tensor.attention(head, subject, p)));
      }
    }
  }
  return answers;
}

}  // namespace mm
