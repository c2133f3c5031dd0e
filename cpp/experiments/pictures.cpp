#include "experiments/pictures.hpp"

namespace mm {

std::vector<PictureAnswer> picture_answers(const PictureMemories& setting,
                                           const std::vector<Vector>& parts, int memories,
                                           const FloatMatrix& silhouettes, int target) {
  std::vector<PictureAnswer> answers;
  for (const PictureWeights& weights : picture_weights(setting, add_up(parts), memories)) {
    answers.push_back({blend_pictures(silhouettes, target, weights.ghosts),
                       setting.stores[answers.size()], weights.ratio});
  }
  return answers;
}

}  // namespace mm
