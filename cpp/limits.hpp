// What a measurement accepts.
#pragma once

#include "checks.hpp"

namespace mm {

struct Limit {
  const char* name;
  double min;
  double max;

  // Each returns `value`, or throws std::invalid_argument if it is past the limit.

  double within(double value) const {
    check_range(name, value, min, max);
    return value;
  }
  /// Refuses `min` itself.
  double above(double value) const {
    check_above(name, value, min, max);
    return value;
  }
  int whole(double value) const {
    check_whole(name, value, min, max);
    return static_cast<int>(value);
  }
};

constexpr Limit kDimLimit = {"dim", 2, 4096};
constexpr Limit kValueDimLimit = {"valueDim", kDimLimit.min, kDimLimit.max};
/// What a figure offers, and so what the experiments that build whole matrices accept.
constexpr Limit kFigureDimLimit = {"dim", 2, 256};
constexpr Limit kMemoriesLimit = {"memories", 1, 1 << 26};
constexpr Limit kQueriesLimit = {"queries", 1, 4096};
constexpr Limit kTrialsLimit = {"trials", 1, 4096};
constexpr Limit kSharpnessLimit = {"sharpness", 0, 256};  ///< 0 itself is refused.
constexpr Limit kReferenceLengthLimit = {"referenceLength", 2, 0x1p53};
constexpr Limit kQuerySimilarityLimit = {"querySimilarity", 0, 1};  ///< 0 itself is refused.
constexpr Limit kKeySkewLimit = {"keySkew", 0, 4};
constexpr Limit kSharedValueLimit = {"sharedValue", 0, 1};
constexpr Limit kVocabularyLimit = {"vocabulary", 2, 1 << 20};
constexpr Limit kDecayLimit = {"decay", 0, 1};  ///< 0 itself is refused.
constexpr Limit kWriteStrengthLimit = {"writeStrength", 1e-12, 1};
/// How long a report's lists are.
constexpr Limit kListedLimit = {"pairs", 1, 1000};

/// Of somebody's keys: 256 MB in single precision.
constexpr double kMostGivenNumbers = 1 << 26;

/// A few minutes of one core.
constexpr double kMostMultiplyAdds = 0x1p42;

/// The ends of the figures' sliders.
struct DialLimits {
  Limit dim = kFigureDimLimit;
  Limit sharpness = kSharpnessLimit;
  Limit query_similarity = kQuerySimilarityLimit;
  Limit key_skew = kKeySkewLimit;
  Limit shared_value = kSharedValueLimit;
};

}  // namespace mm
