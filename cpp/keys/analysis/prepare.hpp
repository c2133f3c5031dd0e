// The passes that get given keys ready: surveying, shuffling, centring, whitening and scaling.
// Each function adds stages to an operation, and its arguments must outlive those.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "keys/analysis/slices.hpp"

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
  /// Unless `exact`, far pairs are sampled where comparing them all would take more multiply-adds.
  double most_pair_work = 0x1p36;
  /// Whether the keys are only a sample of their file.
  bool partial = false;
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
  bool partial;

  /// How many of `count` keys meet all the others.
  [[nodiscard]] int queries_among(int count, int dim) const;
};

/// Throws std::invalid_argument unless `numbers` numbers make keys of `dim`, and not too many.
AnalysisSetup settle_analysis(const AnalysisSettings& settings, double dim, double numbers);

struct KeySurvey {
  std::vector<int> rows;       ///< Those that are not all zeros.
  std::vector<int> distinct;   ///< Those of them that repeat no earlier row.
  std::vector<int> originals;  ///< For every row, the first that equals it.
  std::vector<int> hashes;     ///< Of every row.
  Vector energy;               ///< See `RowSurvey`.
};

/// Refuses a NaN or an infinity.
void add_survey(Operation& operation, const GivenRows& keys, KeySurvey& into);

/// What is done to a row before it is scaled to unit length.
struct Treatment {
  std::optional<Vector> mean;
  std::optional<Matrix> map;  ///< Whitening, or any other matrix to multiply rows by.
};

/// Unit keys in a random order, so that every prefix is a random subset.
struct PreparedKeys : NumberedRows {
  Treatment treatment;
  Matrix scatter;  ///< Of the keys less any mean. It is empty unless whitening needed it.

  [[nodiscard]] int count() const { return static_cast<int>(rows.size()); }
  [[nodiscard]] int dim() const { return static_cast<int>(vectors.cols()); }
};

double treatment_work(int count, int dim, bool mapped);
double preparing_work(int count, int dim, const AnalysisSetup& setup);

/// KᵀK of these rows, less any mean.
void add_scatter(Operation& operation, const GivenRows& keys, const std::vector<int>& rows,
                 const std::optional<Vector>& mean, Matrix& into);

/// A row that ends up with no direction is left out, or with `keep_all` stays as zeros.
void add_unit_rows(Operation& operation, const GivenRows& keys, const std::vector<int>& rows,
                   const Treatment& treatment, NumberedRows& into, bool keep_all = false);

void add_preparation(Operation& operation, const GivenRows& keys, const std::vector<int>& rows,
                     const AnalysisSetup& setup, PreparedKeys& into);

/// Streams keys, and calls `use` with each place in `sizes` and KᵀK of the first so many.
void add_grams(Operation& operation, int dim, const std::function<FloatMatrix(Slice)>& keys,
               const std::vector<int>& sizes,
               const std::function<void(size_t, const Matrix&)>& use);

}  // namespace mm
