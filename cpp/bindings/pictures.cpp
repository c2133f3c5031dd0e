#include <string>
#include <vector>

#include "bindings/plain.hpp"
#include "experiments/blend.hpp"
#include "experiments/picture_kernel.hpp"

namespace mm {
namespace {

constexpr int kMostPictureMemories = 1 << 26;

PictureMemories picture_memories_from(const Args& args) {
  PictureMemories setting;
  setting.keys = {.seed = args.seed(), .dim = args.integer("dim", 2, 256)};
  setting.ghosts = args.integer("ghosts", 1, 64);
  for (const std::string& name : args.texts("stores")) {
    setting.stores.push_back(&find_store(name));
  }
  return setting;
}

Plain bind_picture_sums(const Args& args) {
  const int first = args.integer("first", 0, kMostPictureMemories);
  const int count = args.integer("count", 0, kMostPictureMemories);
  return Plain().set("sums", picture_sums(picture_memories_from(args), first, count));
}

Plain bind_picture_answers(const Args& args) {
  const PictureMemories setting = picture_memories_from(args);
  const FloatMatrix silhouettes =
      args.float_matrix("silhouettes", args.integer("pixels", 2, 1 << 20));
  const std::vector<PictureWeights> weights = picture_weights(
      setting, args.vector("sums"), args.integer("memories", 1, kMostPictureMemories));
  std::vector<Plain> answers;
  for (const PictureWeights& one : weights) {
    const Blend blend = blend_pictures(silhouettes, args.integer("target"), one.ghosts);
    answers.push_back(Plain()
                          .set("store", setting.stores[answers.size()]->name)
                          .set("ratio", one.ratio)
                          .set("likeness", blend.likeness)
                          .set("levels", blend.levels)
                          .set("ground", blend.ground));
  }
  return Plain().set("answers", answers);
}

}  // namespace

EMSCRIPTEN_BINDINGS(pictures) {
  expose<bind_picture_sums>("pictureSums");
  expose<bind_picture_answers>("pictureAnswers");
}

}  // namespace mm
