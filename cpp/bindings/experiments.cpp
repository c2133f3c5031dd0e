#include "bindings/expose.hpp"
#include "bindings/shared.hpp"
#include "experiments/attention_lookup.hpp"
#include "experiments/planar.hpp"
#include "experiments/recall_by_age.hpp"
#include "experiments/whitened_cloud.hpp"

namespace mm {

MM_SHAPE(LookupSettings, token, softmax, tied);
MM_SHAPE(CollapsedCache, matrix, output);
MM_SHAPE(AttentionLookup, words, query, keys, values, scores, weights, output, collapsed,
         stored_numbers);

MM_SHAPE(OnePair, matrix, read, projection, overlap, key_length, rank);
MM_SHAPE(StoredPair, key, value, filed, filed_length, weight, leg, part);
MM_SHAPE(PlanarRead, pairs, gram, matrix, read, long_axis, short_axis, stretch, angle);
MM_SHAPE(PlanarRecall, pairs, gram, matrix, read, angle, leak);
MM_SHAPE(GradientWrite, example, value, pair, outputs);
MM_SHAPE(GradientDescent, inputs, start, start_outputs, writes, trained, summed, loss);

MM_SHAPE(CloudSettings, dim, memories, key_skew, seed);
MM_SHAPE(KeyCloud, points, spread, weights, ratio);
MM_SHAPE(WhitenedCloud, target, before, after);
MM_SHAPE(KeySample, count, dim, key_skew, seed);
MM_OPTIONS(PairStream, MM_NEEDED(rule, decay, dim, writes),
           MM_DEFAULTED(seed, reused_age, write_strength, best));
MM_SHAPE(AgeProfile, signal, interference);
MM_SHAPE(RewrittenKey, old_weight, new_weight);
MM_SHAPE(RecallByAge, setting, measured, expected, recalled, rewritten);

EMSCRIPTEN_BINDINGS(experiments) {
  expose_options<look_up_in_sentence>("attentionLookup");
  expose<read_one_pair>("onePair", "key", "value", "query");
  expose<read_planar>("planarRead", "store", "keys", "values", "query");
  expose<recall_planar>("planarRecall", "keys", "values", "target");
  expose<descend_planar>("gradientDescent", "inputs", "goals", "learning_rate", "steps");

  expose_options<whiten_skewed_keys>("whitening");
  expose_options<sample_keys>("sampleKeys");
  expose_options<recall_by_age>("recallByAge");
}

}  // namespace mm
