#include "bindings/expose.hpp"
#include "bindings/shared_shapes.hpp"
#include "keys/given_keys.hpp"
#include "keys/leverage.hpp"
#include "keys/pair_kernel.hpp"
#include "keys/report.hpp"
#include "keys/sample.hpp"
#include "keys/settings.hpp"

namespace mm {

MM_OPTIONS(AnalysisSettings, MM_DEFAULTED(centre, whiten, sharpness, seed, exact, pairs));
MM_SHAPE(Analysis, centre, whiten, sharpness, seed, exact, pairs);
MM_SHAPE(RowSurvey, hashes, energy);
MM_SHAPE(DominantCoordinate, coordinate, share);
MM_SHAPE(UnitKeys, keys, kept);
MM_SHAPE(KeyPair, query, key, similarity);
MM_SHAPE(PairTile, first_query, first_key, queries, sharpness, listed);
MM_SHAPE(PairSums, end, log_interference, histogram, closest);
MM_SHAPE(KeySums, dim, queries, sharpness, memories, least_squares, slices, listed);
MM_SHAPE(Leverages, signal, interference, ratio);

MM_SHAPE(HistogramBin, from, to, share, random_share);
MM_SHAPE(ClosePair, first, second, similarity, share);
MM_SHAPE(KeyReport, effective_dim, histogram, closest_pairs, stores);

MM_SHAPE(KeySample, count, dim, key_skew, seed);

EMSCRIPTEN_BINDINGS(keys) {
  expose<settle_analysis>("settleAnalysis", "settings", "dim", "numbers");
  expose<survey_rows>("surveyKeys", "rows", "first");
  expose<dominant_coordinate>("dominantCoordinate", "energy");
  expose<shuffled_order>("shuffledOrder", "count", "seed");
  expose<part_of_mean>("keyMean", "rows", "count");
  expose<scatter>("keyScatter", "rows", "mean");
  expose<add_up>("addUp", "parts");
  expose<whitening_map>("whiteningMap", "scatter");
  expose<unit_keys>("unitKeys", "rows", "mean", "whitening");
  expose<sum_pairs>("keyPairs", "queries", "keys", "tile", "before");
  expose<least_squares_ratio_of_subsets>("leastSquaresOfSubsets", "keys", "memories");
  expose<least_squares_of_sample>("leastSquaresOfSample", "gram", "queries", "before");
  expose<energy_spectrum>("spectrumOfGram", "gram", "dim");
  expose<spectrum_of_keys>("spectrumOfKeys", "keys");
  expose_options<report_keys>("keyReport");
  expose_options<sample_keys>("sampleKeys");
}

}  // namespace mm
