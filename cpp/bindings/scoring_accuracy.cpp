#include "accuracy/expected.hpp"
#include "accuracy/grading.hpp"
#include "bindings/expose.hpp"
#include "bindings/shared_shapes.hpp"

namespace mm {

MM_NAMED(Scheme, all_schemes, find_scheme);
MM_SHAPE(Scheme, name, label);

MM_OPTIONS(DecodingOptions, MM_DEFAULTED(vocabulary, value_dim, decay));
MM_SHAPE(Quiz, setup, scheme, memories, sharpness, decay, vocabulary, value_dim);
MM_SHAPE(PlannedQuiz, quiz, batches, multiply_adds);
MM_SHAPE(QuizPlan, trials, quizzes);
MM_SHAPE(Probes, vectors, targets, scales, signals, sums, squares);
MM_SHAPE(Asking, probes, tiles_done, reads, words_done, best_words, best_scores);
MM_SHAPE(Marks, asked, right, reading);
MM_SHAPE(AskingStep, progress, asking, marks);
MM_SHAPE(Accuracy, accuracy, accuracy_error, expected_accuracy);
MM_SHAPE(Grade, decoded, point);

MM_OPTIONS(RecallTest, MM_NEEDED(store, vocabulary, accuracy),
           MM_DEFAULTED(value_dim, sharpness, decay));
MM_SHAPE(Sizing, dim, value_dim, numbers, expected_accuracy);
MM_SHAPE(WidthCapacity, dim, numbers, capacity, ratio_capacity);

EMSCRIPTEN_BINDINGS(scoring_accuracy) {
  expose<all_schemes>("SCHEMES");
  expose<defaults_of<DecodingOptions>>("DECODING_DEFAULTS");
  expose<value_of<kBatchQueries>>("BATCH_QUERIES");

  expose<plan_quizzes>("planQuizzes", "stores", "sweep", "decoding");
  expose<least_squares_probes>("leastSquaresProbes", "quiz", "trial", "runs");
  expose<ask_batch>("askBatch", "quiz", "trial", "batch", "solved", "asking");
  expose<grade_quiz>("gradeQuiz", "quiz", "marks");

  expose<required_size>("requiredSize", "test", "memories");
  expose<accuracy_capacity>("accuracyCapacity", "test", "dim", "slack");
  expose<expected_accuracies>("expectedAccuracies", "test", "dim", "memories");
  expose<accuracy_crossing>("accuracyCrossing", "memories", "accuracies", "accuracy");
}

}  // namespace mm
