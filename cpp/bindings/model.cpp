// The language model is a module of its own, so that no other figure has to load it.
#include "bindings/expose.hpp"
#include "model/resident.hpp"
#include "model/weights.hpp"

namespace mm {

using model::Activation;
using model::BatchState;
using model::Inquiry;
using model::ModelConfig;
using model::PlannedTensor;
using model::Replacement;
using model::Reply;
using model::Site;

MM_SHAPE(ModelConfig, layers, width, heads, key_heads, head_dim, units, vocabulary, context,
         norm_epsilon, rotary_base, tied, fine_tensors);
MM_SHAPE(PlannedTensor, name, rows, columns, fine, row_bytes);

MM_NAMED(Activation, model::all_activations, model::find_activation);
MM_SHAPE(Site, activation, layer, token);
MM_OPTIONS(Replacement, MM_NEEDED(activation, layer, token, values), MM_DEFAULTED(start));
MM_OPTIONS(Inquiry, MM_NEEDED(tokens), MM_DEFAULTED(top, replace, record, shares));
MM_SHAPE(Reply, ids, probabilities, recorded, attention_shares, mlp_shares);
MM_SHAPE(BatchState, progress, done, replies);

EMSCRIPTEN_BINDINGS(model) {
  expose<model::plan_tensors>("planTensors", "config");
  expose<model::pack_rows>("packRows", "tensor", "precision", "bytes");
  expose<model::begin_model>("beginModel", "config");
  expose<model::put_rows>("putRows", "tensor", "firstRow", "bytes");
  expose<model::finish_model>("finishModel");
  expose<model::begin_batch>("beginBatch", "inquiries");
  expose<model::advance_batch>("advanceBatch", "batch");
  expose<model::drop_batch>("dropBatch", "batch");
}

}  // namespace mm
