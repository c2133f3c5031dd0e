// Measurements that build a linear store's whole matrix.
#include "bindings/plain.hpp"
#include "experiments/read_error.hpp"
#include "experiments/recall_by_age.hpp"
#include "experiments/whitened_cloud.hpp"
#include "stores/linear_store.hpp"
#include "stores/write_rules.hpp"

namespace mm {
namespace {

Plain bind_read_error(const Args& args) {
  const ReadErrorSettings settings{.dim = args.integer("dim"),
                                   .value_dim = args.integer("valueDim"),
                                   .memories = args.integer("memories"),
                                   .trials = args.integer("trials"),
                                   .seed = args.seed()};
  return Plain()
      .set("memories", settings.memories)
      .set("outerProduct", read_error_with_values(LinearStore::kOuterProduct, settings))
      .set("leastSquares", read_error_with_values(LinearStore::kLeastSquares, settings));
}

Plain plain_key_cloud(const KeyCloud& cloud) {
  return Plain()
      .set("points", cloud.points)
      .set("spread", cloud.spread)
      .set("weights", cloud.weights)
      .set("ratio", cloud.ratio);
}

Plain bind_whitening(const Args& args) {
  const WhitenedCloud cloud = whiten_skewed_keys({.dim = args.integer("dim"),
                                                  .memories = args.integer("memories"),
                                                  .key_skew = args.number("keySkew"),
                                                  .seed = args.seed()});
  return Plain()
      .set("target", cloud.target)
      .set("before", plain_key_cloud(cloud.before))
      .set("after", plain_key_cloud(cloud.after));
}

Plain plain_age_profile(const AgeProfile& profile) {
  return Plain().set("signal", profile.signal).set("interference", profile.interference);
}

Plain bind_recall_by_age(const Args& args) {
  const WriteRule rule = write_rule_named(args.text("rule"), args.number("decay"));
  PairStream stream{
      .dim = args.integer("dim"), .writes = args.integer("writes"), .seed = args.seed()};
  if (args.has("reusedAge")) stream.reused_age = args.integer("reusedAge");
  const RecallByAge recall = recall_by_age(rule, stream);
  Plain plain;
  plain.set("measured", plain_age_profile(recall.measured))
      .set("expected", plain_age_profile(expected_by_age(rule, stream.dim, stream.writes)))
      .set("recalled", recall.recalled);
  if (recall.rewritten) {
    plain.set("rewritten", Plain()
                               .set("oldWeight", recall.rewritten->old_weight)
                               .set("newWeight", recall.rewritten->new_weight));
  }
  return plain;
}

}  // namespace

EMSCRIPTEN_BINDINGS(linear_stores) {
  expose<bind_read_error>("readErrorWithValues");
  expose<bind_whitening>("whitening");
  expose<bind_recall_by_age>("recallByAge");
}

}  // namespace mm
