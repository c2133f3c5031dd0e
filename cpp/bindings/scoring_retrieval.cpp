#include "bindings/expose.hpp"
#include "bindings/shared_shapes.hpp"
#include "keys/retrieval/maps.hpp"
#include "keys/retrieval/scores.hpp"
#include "keys/retrieval/stores.hpp"

namespace mm {

MM_SHAPE(NumberedRows, vectors, rows);
MM_SHAPE(Standings, ahead, answer_similarity, nearest, nearest_similarity);
MM_SHAPE(SearchScores, top1, top10, mean_reciprocal_rank);
MM_SHAPE(Confusion, query, rank, similarity, nearest, nearest_similarity);
MM_SHAPE(GateSums, pairs, log_sizes);
MM_SHAPE(Projections, signal, interference);
MM_SHAPE(QuerySums, dim, sharpness, memories, answers, slices, ends, least_squares);

EMSCRIPTEN_BINDINGS(scoring_retrieval) {
  expose<rank_answers>("rankAnswers", "queries", "answers", "keys", "dims");
  expose<merge_standings>("mergeStandings", "total", "more");
  expose<score_search>("scoreSearch", "blocks");
  expose<worst_confusions>("worstConfusions", "blocks", "most");

  expose<relative_length>("relativeLength", "queries", "keys");
  expose<principal_map>("principalMap", "scatter");
  expose<least_squares_map>("leastSquaresMap", "keys");
  expose<least_squares_map_of_gram>("leastSquaresMapOfGram", "gram");

  expose<sum_wrong_keys>("sumWrongKeys", "queries", "places", "keys", "sharpness", "before");
  expose<sum_answers>("sumAnswers", "queries", "answers", "sharpness", "before");
  expose<project_queries>("projectQueries", "map", "queries", "answers", "before");
  expose<project_on_subsets>("projectOnSubsets", "keys", "memories", "queries", "places");
  expose_options<report_queried_stores>("queriedStores");
}

}  // namespace mm
