#include "experiments/pictures.hpp"

#include <algorithm>

#include "checks.hpp"
#include "limits.hpp"

namespace mm {
namespace {

constexpr int kPictureSlice = 1 << 14;
/// A partial answer is made for one in this many of the slices that had to be computed.
constexpr int kSlicesPerAnswer = 8;

std::vector<PictureAnswer> picture_answers(const PictureMemories& setting, const Vector& sums,
                                           int memories, const FloatMatrix& silhouettes,
                                           int target) {
  std::vector<PictureAnswer> answers;
  for (const PictureWeights& weights : picture_weights(setting, sums, memories)) {
    answers.push_back({blend_pictures(silhouettes, target, weights.ghosts),
                       setting.stores[answers.size()], weights.ratio});
  }
  return answers;
}

class RecallingPictures : public OperationFor<PictureRecall> {
 public:
  explicit RecallingPictures(const PictureOptions& options)
      : options_(options),
        setting_{{.seed = options.seed, .dim = options.dim},
                 static_cast<int>(options.silhouettes.rows()) - 1,
                 options.stores} {
    expect(kMemoriesLimit.whole(options.memories));
    each((options.memories + kPictureSlice - 1) / kPictureSlice,
         [this](int slice) { send_slice(slice * kPictureSlice); });
  }

 private:
  void send_slice(int first) {
    const int count = std::min(kPictureSlice, options_.memories - first);
    const auto awaited = send({.work = 1.0 * count, .memoised = count == kPictureSlice},
                              picture_sums, setting_, first, count);
    const bool shown = !awaited.known() && computed_++ % kSlicesPerAnswer == 0;
    awaited.then([this, shown, reached = first + count](const Vector& sums) {
      if (total_.size() == 0) total_.setZero(sums.size());
      total_ += sums;
      if (reached < options_.memories && (!shown || reached + kPictureSlice > options_.memories))
        return;
      send({}, picture_answers, setting_, total_, reached, options_.silhouettes, options_.target)
          .then([this, reached](const std::vector<PictureAnswer>& answers) {
            result = {reached, answers};
            publish();
          });
    });
  }

  PictureOptions options_;
  PictureMemories setting_;
  Vector total_;
  int computed_ = 0;
};

}  // namespace

Blend blend_pictures(const FloatMatrix& silhouettes, int target, const Vector& ghosts) {
  const auto pictures = static_cast<int>(silhouettes.rows());
  const auto others = static_cast<double>(ghosts.size());
  check_range("the number of silhouettes", pictures, others + 1, others + 1);
  check_range("target", target, 0, pictures - 1);

  Blend blend{Vector(pictures)};
  Vector pixels = Vector::Zero(silhouettes.cols());
  Vector wanted;
  for (int i = 0; i < pictures; ++i) {
    Vector picture = silhouettes.row(i).cast<double>();
    const double mean = picture.mean();
    picture.array() -= mean;
    const double length = picture.norm();
    if (!(length > 0)) {
      refuse("a silhouette's length about its mean", "above 0", length);
    }
    if (i == target) {
      wanted = picture / length;
      blend.levels[i] = 1 / length;
    } else {
      blend.levels[i] = ghosts[i < target ? i : i - 1] / length;
    }
    blend.ground -= blend.levels[i] * mean;
    pixels += blend.levels[i] * picture;
  }

  const double peak = pixels.cwiseAbs().maxCoeff();
  blend.levels /= peak;
  blend.ground /= peak;
  blend.likeness = pixels.dot(wanted) / pixels.norm();
  return blend;
}

Started<PictureRecall> start_picture_recall(const PictureOptions& options) {
  return std::make_shared<RecallingPictures>(options);
}

}  // namespace mm
