#include "experiments/blend.hpp"

#include <cmath>

#include "checks.hpp"

namespace mm {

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

}  // namespace mm
