#pragma once

#include <cstdint>
#include <optional>

namespace mm {

/// How many queries stand for all the keys, where there are too many pairs.
constexpr int kSampledQueries = 1024;

/// How keys are prepared and read. They are scaled to unit length last.
struct AnalysisSettings {
  /// Subtract the mean key.
  bool centre = false;
  /// Give every direction the same energy. It does not imply `centre`.
  bool whiten = false;
  /// For softmax and the truncated exponentials. The default is √dim.
  std::optional<double> sharpness{};
  /// Picks the subsets behind each curve and any sample of pairs. The default is 0.
  uint32_t seed = 0;
  /// Compare every pair of keys, even where that takes more than 2³⁶ multiply-adds.
  bool exact = false;
  /// How many closest pairs and confused queries to list, 1 to 1,000. The default is 10.
  double pairs = 10;
  /// Unless `exact`, pairs are sampled where comparing them all would take more multiply-adds.
  double most_pair_work = 0x1p36;
};

/// The same, checked and with nothing left to resolve.
struct AnalysisSetup {
  bool centre;
  bool whiten;
  double sharpness;
  uint32_t seed;
  bool exact;
  int pairs;
  double most_pair_work;

  /// How many of `count` keys meet all the others.
  [[nodiscard]] int queries_among(int count, int dim) const;
};

/// Throws std::invalid_argument unless `numbers` numbers make keys of `dim`, and not too many.
AnalysisSetup settle_analysis(const AnalysisSettings& settings, double dim, double numbers);

}  // namespace mm
