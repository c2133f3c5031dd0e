#include "experiments/attention_lookup.hpp"

#include <array>
#include <cmath>
#include <cstddef>

#include "checks.hpp"
#include "matrix.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

// These vectors and maps are illustrative, not learned. The four coordinates stand for how much a
// token is a person, a thing, an action and a pronoun.
constexpr int kWordFeatures = 4;
using WordFeatures = std::array<double, kWordFeatures>;
using WordMap = std::array<WordFeatures, kWordFeatures>;

constexpr std::array<const char*, 7> kSentenceWords = {"Ada", "held", "the", "cup",
                                                       "but", "it",   "fell"};
constexpr std::array<WordFeatures, kSentenceWords.size()> kSentenceFeatures = {{
    {1.0, 0.1, -0.1, -0.1},
    {0.3, -0.1, 0.9, -0.1},
    {-0.4, 0.1, -0.5, -0.7},
    {-0.1, 1.0, -0.1, -0.1},
    {-0.5, -0.6, 0.2, -0.5},
    {-0.1, 0.3, -0.1, 1.0},
    {-0.5, 0.2, 0.8, 0.1},
}};

// A verb asks for its subject, a thing for its verb, and a pronoun for a thing.
constexpr WordMap kWordQueryMap = {{
    {1.2, 0.0, 1.2, 0.0},
    {-1.5, 0.0, 0.6, 1.6},
    {0.0, 1.3, -0.3, -0.3},
    {0.0, 0.0, 0.0, -0.5},
}};

// A pronoun stands for a thing but does not advertise itself as one.
constexpr WordMap kWordKeyMap = {{
    {1.0, 0.0, 0.0, 0.2},
    {0.0, 1.0, 0.0, -0.1},
    {0.2, 0.0, 0.9, 0.0},
    {0.0, 0.0, 0.0, 0.7},
}};

// Any mixing will do. It shows that a token's value need not resemble its key.
constexpr WordMap kWordValueMap = {{
    {0.2, 0.7, -0.5, 0.1},
    {0.7, -0.1, 0.3, -0.5},
    {-0.4, 0.5, 0.6, -0.2},
    {0.3, -0.5, 0.2, 0.6},
}};

template <std::size_t Rows>
Matrix word_matrix(const std::array<WordFeatures, Rows>& rows) {
  Matrix matrix(Rows, kWordFeatures);
  double* entry = matrix.data();
  for (const WordFeatures& row : rows) {
    for (const double feature : row) *entry++ = feature;
  }
  return matrix;
}

Matrix softmax_of_scores(Matrix scores) {
  for (Eigen::Index i = 0; i < scores.size(); ++i) {
    scores(0, i) = std::exp(scores(0, i) / std::sqrt(kWordFeatures));
  }
  return scores / scores.sum();
}

}  // namespace

AttentionLookup look_up_in_sentence(const LookupSettings& settings) {
  check_range("token", settings.token, 1, static_cast<int>(kSentenceWords.size()));
  // As after a transformer's normalisation, every token has length √d.
  const Matrix tokens = std::sqrt(kWordFeatures) *
                        with_unit_rows(word_matrix(kSentenceFeatures).topRows(settings.token));
  const auto mapped = [&](const WordMap& map) -> Matrix {
    return settings.tied ? tokens : row_dot_products(tokens, word_matrix(map));
  };

  AttentionLookup lookup;
  lookup.words.assign(kSentenceWords.begin(), kSentenceWords.end());
  lookup.keys = mapped(kWordKeyMap);
  lookup.values = mapped(kWordValueMap);
  const Matrix query = mapped(kWordQueryMap).bottomRows(1);
  const Matrix scores = row_dot_products(query, lookup.keys);
  const Matrix weights = settings.softmax ? softmax_of_scores(scores) : scores;
  lookup.query = query.row(0);
  lookup.scores = scores.row(0);
  lookup.weights = weights.row(0);
  lookup.output = multiply(weights, lookup.values).row(0);
  if (settings.softmax) {
    lookup.stored_numbers = static_cast<int>(lookup.keys.size() + lookup.values.size());
  } else {
    const Matrix matrix = sum_of_outer_products(lookup.values, lookup.keys);
    lookup.collapsed = {matrix, row_dot_products(query, matrix).row(0)};
    lookup.stored_numbers = static_cast<int>(matrix.size());
  }
  return lookup;
}

}  // namespace mm
