#include "bindings/expose.hpp"
#include "keys/analysis/analysis.hpp"

namespace mm {

/// The engine calls back into this object for as long as its operation lasts.
template <>
struct Crossing<GivenRows, Way::kIn> : Places<GivenRows> {
  static void read(const Type& /*type*/, const char* /*name*/, const val& value, void* place) {
    for (const auto& [name, number] :
         {std::pair{"dim", &at(place).dim}, {"numbers", &at(place).numbers}}) {
      read_field({name, 0, type_of<double, Way::kIn>(), false}, value, number);
    }
    at(place).copy = [value](std::span<const int> rows, std::span<float> into) {
      value.call<void>("copy", emscripten::typed_memory_view(rows.size(), rows.data()),
                       emscripten::typed_memory_view(into.size(), into.data()));
    };
    at(place).equal = [value](int a, int b) { return value.call<bool>("equal", a, b); };
  }
  static constexpr Type kType = {
      .script =
          "{ dim: number; numbers: number; copy(rows: Int32Array, into: Float32Array): void; "
          "equal(a: number, b: number): boolean }",
      .read = read};
};

MM_OPTIONS(AnalysisSettings,
           MM_DEFAULTED(centre, whiten, sharpness, seed, exact, pairs, most_pair_work, partial));
MM_OPTIONS(Judgements, MM_NEEDED(keys), MM_DEFAULTED(ends, grades, own, numbered));
MM_SHAPE(CurvePoint, memories, ratio, random_ratio);
MM_SHAPE(StoreReport, store, ratio, capacity, extrapolated, random_capacity, curve);
MM_SHAPE(HistogramBin, from, to, share, random_share);
MM_SHAPE(ClosePair, first, second, similarity, share);
MM_SHAPE(DominantCoordinate, coordinate, share);
MM_SHAPE(DistinctKeys, count, effective_dim, stores);
MM_SHAPE(SearchScores, top1, top10, mean_reciprocal_rank, ndcg10, recall10);
MM_SHAPE(Confusion, query, answer, rank, similarity, nearest, nearest_similarity);
MM_SHAPE(ScoresAtDim, dim, pca, truncation);
MM_SHAPE(Retrieval, queries, top1, top10, mean_reciprocal_rank, ndcg10, recall10, confused, by_dim);
MM_SHAPE(Unusual, unjudged, lost, unanswerable, own_keys);
MM_SHAPE(Analysis, count, dim, queries, exact, sharpness, centred, whitened, effective_dim,
         spectrum, histogram, closest_pairs, stores, retrieval, duplicates, dominant,
         without_duplicates, zero_rows, vanished_rows, relative_length, unusual_queries);

EMSCRIPTEN_BINDINGS(keys) {
  expose<start_analysis>("analyze", "keys", "settings");
  expose<start_search>("search", "keys", "queries", "judgements", "settings");
}

}  // namespace mm
