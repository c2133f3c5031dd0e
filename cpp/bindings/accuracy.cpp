#include "accuracy/expected.hpp"
#include "accuracy/measure.hpp"
#include "bindings/expose.hpp"
#include "bindings/shared.hpp"

namespace mm {

MM_NAMED(Scheme, all_schemes, find_scheme);
MM_SHAPE(Scheme, name, label);

MM_OPTIONS(DecodingOptions, MM_DEFAULTED(vocabulary, value_dim, decay, write_strength));
MM_OPTIONS(MeasureOptions, MM_NEEDED(stores, sweep), MM_DEFAULTED(decoding, ratios));
MM_SHAPE(ScoredPoint, scheme, memories, ratio, median_ratio, expected_ratio, read_error, accuracy,
         accuracy_error, expected_accuracy);

MM_OPTIONS(RecallTest, MM_NEEDED(store, vocabulary, accuracy),
           MM_DEFAULTED(value_dim, sharpness, decay, write_strength));
MM_OPTIONS(Filling, MM_NEEDED(dim, memories), MM_DEFAULTED(query_similarity));
MM_SHAPE(Sizing, dim, value_dim, numbers, expected_accuracy);
MM_SHAPE(WidthCapacity, dim, numbers, capacity, ratio_capacity);

EMSCRIPTEN_BINDINGS(accuracy) {
  expose<all_schemes>("SCHEMES");
  expose<defaults_of<DecodingOptions>>("DECODING_DEFAULTS");
  expose<value_of<kBatchQueries>>("BATCH_QUERIES");

  expose_options<start_measure>("measure");

  expose<required_size>("requiredSize", "test", "memories");
  expose<best_rule_setting>("bestSetting", "store", "filling", "decoding");
  expose<narrowest_setting>("narrowestSetting", "test", "memories");
  expose<accuracy_capacity>("accuracyCapacity", "test", "dim", "slack");
  expose<expected_accuracies>("expectedAccuracies", "test", "dim", "memories");
  expose<accuracy_crossing>("accuracyCrossing", "memories", "accuracies", "accuracy");
}

}  // namespace mm
