#include "bindings/expose.hpp"
#include "training/database.hpp"
#include "training/decomposition.hpp"
#include "training/layer.hpp"
#include "training/methods.hpp"
#include "training/runs.hpp"

namespace mm {

MM_NAMED(Method, all_methods, find_method);

MM_SHAPE(Checkpoint, state, step, parameters, loss, recalled, confident);

MM_OPTIONS(MlpTask, MM_NEEDED(units, seed),
           MM_DEFAULTED(memories, dim, classes, squared, own_values, steps));
MM_SHAPE(Readout, hidden, guesses, labels, recalled, firing, parameters);
MM_SHAPE(TrainingState, step, numbers);
MM_SHAPE(CapacitySearch, held, failed, parameters, done, training);

MM_SHAPE(FactLimits, facts, subjects, predicates, objects);
MM_SHAPE(Database, subjects, predicates, objects, answers);
MM_OPTIONS(RandomDatabase, MM_NEEDED(seed),
           MM_DEFAULTED(subjects, predicates, objects, own_objects));
MM_SHAPE(RankBounds, facts, lower, upper, by_subject, by_predicate);
MM_SHAPE(Term, subjects, predicates, object, instead_of);
MM_SHAPE(ArgmaxCircle, vectors, scores, winners, score_rank, winner_rank);

MM_OPTIONS(LayerSettings, MM_NEEDED(qk_dim, vo_dim, seed),
           MM_DEFAULTED(heads, model_dim, steps, threshold, frozen_embeddings, frozen_attention));
MM_SHAPE(LayerSize, parameters, head_bound, width_bound, rank_bound);
MM_SHAPE(LayerAnswers, listed, candidates, probabilities, parts, attention);

EMSCRIPTEN_BINDINGS(training) {
  expose<defaults_of<MlpTask>>("MLP_DEFAULTS");
  expose<construct_mlp>("constructMlp", "method", "task");
  expose<train_mlp>("trainMlp", "task", "from", "until");
  expose<read_mlp>("readMlp", "task", "state");
  expose<search_capacity>("searchCapacity", "method", "task", "from");

  expose<defaults_of<FactLimits>>("FACT_LIMITS");
  expose<value_of<kNoObject>>("NO_OBJECT");
  expose_options<random_database>("randomDatabase");
  expose<rank_bounds>("rankBounds", "database");
  expose<decompose>("decompose", "database");
  expose<argmax_circle>("argmaxCircle", "count");

  expose<defaults_of<LayerSettings>>("LAYER_DEFAULTS");
  expose<layer_size>("layerSize", "database", "settings");
  expose<train_layer>("trainLayer", "database", "settings", "from", "until");
  expose<ask_layer>("askLayer", "database", "settings", "state");
}

}  // namespace mm
