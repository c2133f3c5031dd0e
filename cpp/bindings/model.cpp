// The language model is a module of its own, so that no other figure has to load it.
#include "model/model.hpp"

#include "bindings/expose.hpp"
#include "model/calibration.hpp"
#include "model/edit/editing.hpp"
#include "model/edit/fill.hpp"
#include "model/edit/leak.hpp"
#include "model/edit/review.hpp"
#include "model/probe/answers.hpp"
#include "model/probe/attribution.hpp"
#include "model/probe/firing.hpp"
#include "model/probe/lens.hpp"
#include "model/probe/look_up.hpp"
#include "model/probe/trace.hpp"
#include "model/world/census.hpp"
#include "sampling/random.hpp"

namespace mm {

using model::Candidate;
using model::Model;
using model::resident_model;
using model::Token;
using model::Tokenizer;
using model::Tokens;

namespace {

/// The worker's tokenizer, which the engine calls back into for as long as the model lasts.
val& script_tokenizer() {
  static val tokenizer = val::undefined();
  return tokenizer;
}

template <typename Result, typename Request>
Request request_of(Started<Result> (*start)(Model&, const Request&));

template <auto kStart>
auto on_resident(const decltype(request_of(kStart))& request) {
  return kStart(resident_model(), request);
}

template <auto kStart>
void expose_on_resident(const char* name) {
  expose_options<on_resident<kStart>>(name);
}

std::vector<Token> tokenize(const std::string& text) {
  return model::spelt(resident_model().tokenizer.encode(text));
}

}  // namespace

template <>
struct Crossing<Tokenizer, Way::kIn> : Places<Tokenizer> {
  static void read(const Type& /*type*/, const char* /*name*/, const val& value, void* place) {
    script_tokenizer() = value;
    const auto encoder = [&](const char* method) {
      return [value, method](const std::string& text) {
        return emscripten::convertJSArrayToNumberVector<int>(
            value.call<val>(method, string_of(text)));
      };
    };
    at(place) = {encoder("encode"), encoder("following"), [value](const Tokens& ids) {
                   return utf8_of(value.call<val>("text", TypedArray<Tokens>::view(ids)));
                 }};
  }
  static constexpr Type kType = {
      .script =
          "{ encode(text: string): number[]; following(text: string): number[]; "
          "text(ids: Int32Array): string; token(id: number): object }",
      .read = read};
};

template <>
struct Crossing<Token, Way::kOut> : Places<Token> {
  static val write(const Type& /*type*/, const void* place) {
    return script_tokenizer().call<val>("token", at(place).id);
  }
  static constexpr Type kType = {.script = "{ id: number; text: string; bytes?: number[] }",
                                 .write = write};
};

template <>
struct Crossing<Candidate, Way::kOut> : Places<Candidate> {
  static val write(const Type& /*type*/, const void* place) {
    val token = script_tokenizer().call<val>("token", at(place).id);
    token.set("probability", at(place).probability);
    return token;
  }
  static constexpr Type kType = {
      .script = "{ id: number; text: string; bytes?: number[]; probability: number }",
      .write = write};
};

MM_NAMED(model::Architecture, model::all_architectures, model::find_architecture);
MM_SHAPE(model::RotaryScaling, factor, context, low, high);
MM_OPTIONS(model::ModelConfig,
           MM_NEEDED(architecture, layers, width, heads, key_heads, head_dim, units, vocabulary,
                     context, norm_epsilon, rotary_base, tied),
           MM_DEFAULTED(rotary_scaling, fine_tensors, fine_columns));
MM_SHAPE(model::Origin, name, transposed, part, parts);
MM_SHAPE(model::PlannedTensor, name, rows, columns, fine, fine_columns, floats, row_bytes, origin);
MM_SHAPE(model::Calibration, handover, fine_tensors, fine_columns, weights);

MM_NAMED(model::Activation, model::all_activations, model::find_activation);
MM_SHAPE(model::Site, activation, layer, token);
MM_OPTIONS(model::Replacement, MM_NEEDED(activation, layer, token, values),
           MM_DEFAULTED(start, add));
MM_OPTIONS(model::Inquiry, MM_NEEDED(tokens), MM_DEFAULTED(top, replace, record, shares, watch));
MM_SHAPE(model::Reply, ids, probabilities, watched, recorded, attention_shares, mlp_shares);
MM_SHAPE(model::Write, layer, key, value);
MM_SHAPE(model::Unit, layer, unit);

MM_OPTIONS(model::ReadRequest, MM_NEEDED(inquiries), MM_DEFAULTED(edits));
MM_OPTIONS(model::PredictRequest, MM_NEEDED(prompt, top), MM_DEFAULTED(edits, silence, shares));
MM_SHAPE(model::Prediction, tokens, next, attention, mlp);
MM_OPTIONS(model::CompleteRequest, MM_NEEDED(prompt, tokens), MM_DEFAULTED(edits));

MM_OPTIONS(model::AnswersRequest, MM_NEEDED(prompt), MM_DEFAULTED(answer, against));
MM_SHAPE(model::Word, text, probability, first);
MM_SHAPE(model::Followed, text, probability, first, lead, token);
MM_SHAPE(model::Wording, ending, next);
MM_SHAPE(model::Answers, likeliest, words, followed, wording);
MM_OPTIONS(model::LensRequest, MM_NEEDED(prompt, top), MM_DEFAULTED(answer));
MM_SHAPE(model::Lens, tokens, guesses, answer);

MM_OPTIONS(model::TraceRequest, MM_NEEDED(prompt),
           MM_DEFAULTED(against, activation, reach, answer, noise, subject, draws, token));
MM_SHAPE(model::OtherSentence, tokens, answer, probability);
MM_SHAPE(model::Trace, tokens, answer, answer_text, noised, against, partners, restored);
MM_SHAPE(model::HeadTrace, restored, weights);

MM_SHAPE(model::ContributingUnit, layer, unit, contribution, activation);
MM_OPTIONS(model::UnitsRequest, MM_NEEDED(prompt, top), MM_DEFAULTED(answer));
MM_SHAPE(model::Attribution, tokens, answer, strongest, contributions, total, logit);
MM_SHAPE(model::PromotedRequest, units, answer, top);
MM_SHAPE(model::Promoted, tokens, rank);
MM_OPTIONS(model::AblationRequest, MM_NEEDED(prompts, units, counts), MM_DEFAULTED(answer));
MM_SHAPE(model::Ablated, probability, likeliest);
MM_SHAPE(model::FiringRequest, units, texts);
MM_SHAPE(model::Firing, before, token, after, activation);

MM_SHAPE(model::Head, layer, head);
MM_OPTIONS(model::LookUpRequest, MM_NEEDED(line, names, words, pairs, questions, reminded),
           MM_DEFAULTED(blind, window));
MM_SHAPE(model::FirstQuestion, weights, tokens, target, said);
MM_SHAPE(model::LookedUp, count, ratio, weight, sharpness, tokens, right, example, best, blinded);
MM_SHAPE(model::ProseRequest, text, blind, window);
MM_SHAPE(model::Foresight, asked, right, bits);

MM_SHAPE(model::Quiz, pattern, countries);
MM_OPTIONS(model::Town, MM_NEEDED(name), MM_DEFAULTED(country));
MM_SHAPE(model::Placed, country, probability, truth);
MM_OPTIONS(model::PlacingRequest, MM_NEEDED(pattern, countries, towns), MM_DEFAULTED(edits));
MM_SHAPE(model::Estimate, value, low, high);
MM_SHAPE(model::Band, size, towns, invented, counted);
MM_SHAPE(model::CensusRequest, pattern, countries, bands);
MM_SHAPE(model::BandRecall, real, invented);
MM_SHAPE(model::Knowledge, towns, bits);
MM_SHAPE(model::Census, placed, bands, known);

MM_OPTIONS(model::Fact, MM_NEEDED(pattern, subject, answer), MM_DEFAULTED(also, name));
MM_SHAPE(model::EditRequest, facts, layer, under_subject, outer_product, keep, spare, earlier,
         writes);
MM_SHAPE(model::Verdict, probability, learned);
MM_SHAPE(model::Edited, write, verdicts, fitted, outer_product, search, tokens, token);
MM_SHAPE(model::ReviewRequest, facts, writes, fitted, spare, prompts);
MM_SHAPE(model::ReviewRow, kind, prompt, before, after, wanted, right, fact);
MM_SHAPE(model::Review, rows, kind, neighbours);
MM_SHAPE(model::LeakRequest, pattern, subject, answer, others, edits, edit, under_subject);
MM_SHAPE(model::Leak, subject, cosine, weight, before, after, new_answer);

MM_NAMED(model::FillMethod, model::all_fill_methods, model::find_fill_method);
MM_SHAPE(model::FillValueRequest, pattern, layer, seed, answer, names);
MM_SHAPE(model::FillAnswer, answer, value);
MM_SHAPE(model::FillRequest, pattern, layer, seed, answers, sizes, probes, quiz, towns);
MM_SHAPE(model::Crowding, mean_cosine, effective_dim);
MM_SHAPE(model::FillPoint, store, facts, tested, recalled, share, bits_per_parameter, countries,
         kept, read_error, probes);
MM_SHAPE(model::Fill, points, probes, old_towns, names, crowding, old_keys);

EMSCRIPTEN_BINDINGS(model) {
  expose<model::plan_tensors>("planTensors", "config");
  expose<model::pack_rows>("packRows", "tensor", "precision", "bytes");
  expose<model::begin_model>("beginModel", "config");
  expose<model::put_rows>("putRows", "tensor", "firstRow", "bytes");
  expose<model::calibrate_model>("calibrate", "tokenizer");
  expose<model::finish_model>("finishModel", "tokenizer", "endTokens");
  expose<model::weights_id>("weightsId");
  expose<model::edited_matrix>("editedMatrix", "layer");
  expose<tokenize>("tokenize", "text");
  expose<shuffled>("shuffled", "count", "seed", "stream");

  expose_on_resident<model::start_read>("read");
  expose_on_resident<model::start_predict>("predict");
  expose_on_resident<model::start_complete>("complete");
  expose_on_resident<model::start_answers>("answers");
  expose_on_resident<model::start_lens>("lens");
  expose_on_resident<model::start_trace>("trace");
  expose_on_resident<model::start_head_trace>("traceHeads");
  expose_on_resident<model::start_attribution>("units");
  expose_on_resident<model::start_promoted>("promoted");
  expose_on_resident<model::start_ablation>("ablate");
  expose_on_resident<model::start_firing>("firing");
  expose_on_resident<model::start_look_up>("lookUp");
  expose_on_resident<model::start_prose>("prose");
  expose_on_resident<model::start_placing>("place");
  expose_on_resident<model::start_census>("census");
  expose_on_resident<model::start_edit>("edit");
  expose_on_resident<model::start_review>("review");
  expose_on_resident<model::start_leak>("leak");
  expose_on_resident<model::start_fill_value>("fillValue");
  expose_on_resident<model::start_fill>("fill");
}

}  // namespace mm
