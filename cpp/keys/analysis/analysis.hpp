// How well given keys can be told apart, by each store.
#pragma once

#include <optional>
#include <vector>

#include "keys/analysis/prepare.hpp"
#include "keys/report.hpp"
#include "keys/retrieval/scores.hpp"

namespace mm {

/// What is measured again with one copy of each row.
struct DistinctKeys {
  int count = 0;
  std::optional<double> effective_dim;
  std::vector<StoreReport> stores;
};

/// How many of the given queries were not scored in the plain way, for each reason.
struct Unusual {
  int unjudged = 0;
  int lost = 0;          ///< It has no direction, or its answers are all missing or have none.
  int unanswerable = 0;  ///< Every key that was judged for it was found wrong.
  int own_keys = 0;      ///< It passed over a key that is the query itself.
};

struct Analysis : KeyReport {
  /// Keys measured: the input's rows, less any that have no direction.
  int count = 0;
  int dim = 0;
  /// Keys that were compared with all the others: every one, or a sample of 1,024. Close pairs are
  /// sought among them all either way.
  int queries = 0;
  /// Whether that was every one.
  bool exact = false;
  double sharpness = 0;
  bool centred = false;
  /// False if whitening was not asked for, or was skipped for want of keys.
  bool whitened = false;
  /// Each principal direction's share of the unit keys' energy, largest first; `dim` entries.
  Vector spectrum;
  /// Null without given queries. With them, `stores` is measured with those too.
  std::optional<Retrieval> retrieval;
  /// Rows that repeat an earlier row exactly. They are kept in everything above.
  int duplicates = 0;
  /// The coordinate, from 0, that swamps the others in the keys as given, if one does.
  std::optional<DominantCoordinate> dominant;
  /// The same analysis with one copy of each row. Null without duplicates, or with too few left.
  std::optional<DistinctKeys> without_duplicates;
  int zero_rows = 0;
  /// Rows that centring or whitening made zero.
  int vanished_rows = 0;
  /// Of given queries against the keys, if they were centred.
  double relative_length = 1;
  Unusual unusual_queries;
};

/// Each key is its own query. The subclass in retrieval/search.cpp takes given ones.
class Analysing : public OperationFor<Analysis> {
 public:
  Analysing(const GivenRows& keys, const AnalysisSettings& settings);

 protected:
  /// The keys are measured in full, and if there are duplicates, again without them.
  enum class Round : uint8_t { kAll, kDistinct };

  // A subclass adds its stages before the survey, once each round's keys are prepared, and once
  // their spectrum is known.
  virtual void check_queries() {}
  virtual void ask_queries(Round /*round*/) {}
  virtual void read_stores() {}
  [[nodiscard]] virtual double query_work(Round /*round*/, int /*count*/) const { return 0; }

  GivenRows keys_;
  AnalysisSetup setup_;
  KeySurvey survey_;
  PreparedKeys unit_;
  Vector spectrum_;
  /// If it is set, it stands for the stores as the keys themselves read them.
  std::optional<std::vector<StoreReport>> queried_stores_;

 private:
  void plan_rounds();
  void add_round(Round round, const std::vector<int>& rows);
  void keep_report(Round round, KeyReport& report);

  KeySums sums_;
};

Started<Analysis> start_analysis(const GivenRows& keys, const AnalysisSettings& settings);

inline Analysis analyze(const FloatMatrix& keys, const AnalysisSettings& settings = {}) {
  return result_of(start_analysis(given_rows(keys), settings));
}

// An analysis in which given queries search the keys, and read each store.

/// The scores of the search are published before the rest.
Started<Analysis> start_search(const GivenRows& keys, const GivenRows& queries,
                               const Judgements& judgements, const AnalysisSettings& settings);

inline Analysis analyze(const FloatMatrix& keys, const FloatMatrix& queries,
                        const Judgements& judgements, const AnalysisSettings& settings = {}) {
  return result_of(start_search(given_rows(keys), given_rows(queries), judgements, settings));
}

// Every store, read with the keys themselves: the pairs, least squares and the spectrum.

/// A small subset is noisy, so as many as fit among the first thousand or so keys are pooled.
int pooled_keys(int memories, int count);

double self_recall_work(int count, int dim, const AnalysisSetup& setup);

/// Adds the stages that fill `sums` and `spectrum`. Every argument must outlive them.
void add_self_recall(Operation& operation, const PreparedKeys& keys, const AnalysisSetup& setup,
                     KeySums& sums, Vector& spectrum);

}  // namespace mm
