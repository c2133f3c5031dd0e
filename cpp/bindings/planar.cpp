// The cases small enough to draw in full: pairs in the plane, and attention over one sentence.
#include "experiments/planar.hpp"

#include <vector>

#include "bindings/plain.hpp"
#include "experiments/attention_lookup.hpp"
#include "stores/linear_store.hpp"

namespace mm {
namespace {

Plain bind_one_pair(const Args& args) {
  const OnePair pair =
      read_one_pair(args.matrix("key", 2), args.matrix("value", 2), args.matrix("query", 2));
  return Plain()
      .set("matrix", pair.matrix)
      .set("read", pair.read)
      .set("projection", pair.projection)
      .set("overlap", pair.overlap)
      .set("keyLength", pair.key_length)
      .set("rank", pair.rank);
}

Plain plain_planar_read(const PlanarRead& read) {
  return Plain()
      .set("keys", read.keys)
      .set("filed", read.filed)
      .set("filedLengths", read.filed_lengths)
      .set("gram", read.gram)
      .set("matrix", read.matrix)
      .set("weights", read.weights)
      .set("legs", read.legs)
      .set("parts", read.parts)
      .set("read", read.read)
      .set("axes", read.axes)
      .set("stretch", read.stretch)
      .set("angle", read.angle);
}

Plain bind_planar_read(const Args& args) {
  return plain_planar_read(read_planar(linear_store_named(args.text("store")),
                                       args.matrix("keys", 2), args.matrix("values", 2),
                                       args.matrix("query", 2)));
}

Plain bind_planar_recall(const Args& args) {
  const PlanarRecall recall =
      recall_planar(args.matrix("keys", 2), args.matrix("values", 2), args.integer("target"));
  return plain_planar_read(recall.read).set("leak", recall.leak);
}

Plain bind_gradient_descent(const Args& args) {
  const GradientDescent run = descend_planar(args.matrix("inputs", 2), args.matrix("goals", 2),
                                             args.number("learningRate"), args.integer("steps"));
  std::vector<Plain> writes;
  writes.reserve(run.writes.size());
  for (const GradientWrite& write : run.writes) {
    writes.push_back(Plain()
                         .set("example", write.example)
                         .set("value", write.value)
                         .set("pair", write.pair)
                         .set("outputs", write.outputs));
  }
  return Plain()
      .set("inputs", run.inputs)
      .set("start", run.start)
      .set("startOutputs", run.start_outputs)
      .set("writes", writes)
      .set("trained", run.trained)
      .set("summed", run.summed)
      .set("loss", run.loss);
}

Plain bind_attention_lookup(const Args& args) {
  const AttentionLookup lookup = look_up_in_sentence(
      {.token = args.integer("token"), .softmax = args.flag("softmax"), .tied = args.flag("tied")});
  Plain plain;
  plain.set("words", lookup.words)
      .set("query", lookup.query)
      .set("keys", lookup.keys)
      .set("values", lookup.values)
      .set("scores", lookup.scores)
      .set("weights", lookup.weights)
      .set("output", lookup.output)
      .set("storedNumbers", lookup.stored_numbers);
  if (lookup.matrix) plain.set("matrix", *lookup.matrix);
  if (lookup.matrix_output) plain.set("matrixOutput", *lookup.matrix_output);
  return plain;
}

}  // namespace

EMSCRIPTEN_BINDINGS(planar) {
  expose<bind_one_pair>("onePair");
  expose<bind_planar_read>("planarRead");
  expose<bind_planar_recall>("planarRecall");
  expose<bind_gradient_descent>("gradientDescent");
  expose<bind_attention_lookup>("attentionLookup");
}

}  // namespace mm
