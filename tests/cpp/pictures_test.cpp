#include "experiments/pictures.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <stdexcept>
#include <vector>

#include "experiments/picture_kernel.hpp"

namespace mm {
namespace {

PictureMemories every_store_with_pictures(int dim) {
  PictureMemories setting{.keys = {.seed = 5, .dim = dim}, .ghosts = 11, .stores = {}};
  for (const Store& store : all_stores()) {
    setting.stores.push_back(&store);
  }
  return setting;
}

/// The definition, one memory at a time in double precision.
PictureWeights plain_picture_weights(const PictureMemories& setting, const Store& store,
                                     int memories) {
  const Matrix keys = random_keys(setting.keys, 0, memories);
  const Matrix reader = store.gated() ? Matrix(keys.transpose()) : pseudo_inverse(keys);
  Vector weights = multiply(keys.topRows(1), reader).row(0);
  for (int i = 0; store.gated() && i < memories; ++i) {
    weights[i] = store.gate.weight(weights[i], std::sqrt(setting.keys.dim));
  }
  weights /= double{weights[0]};
  PictureWeights plain{Vector::Zero(setting.ghosts), weights.tail(memories - 1).norm()};
  for (int i = 1; i < memories; ++i) {
    plain.ghosts[i % setting.ghosts] +=
        ghost_signs(setting.keys, i / kTileKeys)[i % kTileKeys] * weights[i];
  }
  return plain;
}

FloatMatrix three_silhouettes() {
  FloatMatrix silhouettes(3, 6);
  silhouettes << 1, 1, 1, 0, 0, 0,  //
      0, 0, 1, 1, 0, 0,             //
      0, 0, 0, 0, 1, 0;
  return silhouettes;
}

TEST(Pictures, OnePassGivesEachGhostTheWeightOfItsMemories) {
  for (const int dim : {7, 16}) {
    const PictureMemories setting = every_store_with_pictures(dim);
    for (const int memories : {1, 2, dim, dim + 1, 70, 601}) {
      const auto answers = picture_weights(setting, picture_sums(setting, 0, memories), memories);
      for (size_t s = 0; s < answers.size(); ++s) {
        SCOPED_TRACE(testing::Message() << setting.stores[s]->name << " at " << memories);
        const PictureWeights plain = plain_picture_weights(setting, *setting.stores[s], memories);
        const double single_precision = 1e-5 * (1 + plain.ratio);
        EXPECT_NEAR(answers[s].ratio, plain.ratio, single_precision);
        EXPECT_LT((answers[s].ghosts - plain.ghosts).norm(), single_precision);
      }
    }
  }
}

TEST(Pictures, SumsOfSeparateMemoriesAdd) {
  const PictureMemories setting = every_store_with_pictures(8);
  const Vector parts = picture_sums(setting, 0, 512) + picture_sums(setting, 512, 301);
  EXPECT_TRUE(parts.isApprox(picture_sums(setting, 0, 813), 1e-6));
}

TEST(Pictures, LeastSquaresShowsNoGhostsUpToTheDimension) {
  const PictureMemories setting{.keys = {.dim = 16}, .stores = {&find_store("least-squares")}};
  const PictureWeights answer = picture_weights(setting, picture_sums(setting, 0, 16), 16)[0];
  EXPECT_EQ(answer.ratio, 0);
  EXPECT_TRUE(answer.ghosts.isZero(0));
}

TEST(Pictures, GhostsAreNegativeAsOftenAsPositive) {
  constexpr int kTiles = 64;
  double total = 0;
  for (int tile = 1; tile <= kTiles; ++tile) {
    for (const float sign : ghost_signs({}, tile)) {
      ASSERT_EQ(std::abs(sign), 1);
      total += sign;
    }
  }
  EXPECT_LT(std::abs(total), 4 * std::sqrt(kTiles * kTileKeys));
}

TEST(Pictures, MisplacedOrMissizedSumsAreRefused) {
  const PictureMemories setting = every_store_with_pictures(8);
  EXPECT_THROW(picture_sums(setting, 100, 10), std::invalid_argument);
  EXPECT_THROW(picture_weights(setting, Vector::Zero(3), 10), std::invalid_argument);
}

TEST(Blend, WithoutGhostsIsTheTargetItself) {
  const Blend blend = blend_pictures(three_silhouettes(), 0, Vector::Zero(2));
  EXPECT_NEAR(blend.likeness, 1, 1e-12);
  EXPECT_NEAR(blend.ground, -1, 1e-12);
  EXPECT_NEAR(blend.levels[0], 2, 1e-12);
  EXPECT_EQ(blend.levels[1], 0);
}

TEST(Blend, IsTheWeightedSumOfUnitPicturesScaledToItsPeak) {
  const Matrix silhouettes = three_silhouettes().cast<double>();
  Matrix pictures = silhouettes.colwise() - silhouettes.rowwise().mean();
  pictures.rowwise().normalize();
  Vector expected = (-0.7 * pictures.row(0)) + pictures.row(1) + (2.5 * pictures.row(2));
  expected /= expected.cwiseAbs().maxCoeff();

  const Blend blend = blend_pictures(three_silhouettes(), 1, Vector{{-0.7, 2.5}});
  for (int pixel = 0; pixel < expected.size(); ++pixel) {
    EXPECT_NEAR(blend.ground + blend.levels.dot(silhouettes.col(pixel)), expected[pixel], 1e-12);
  }
  EXPECT_NEAR(blend.likeness, expected.normalized().dot(pictures.row(1)), 1e-12);
}

TEST(PictureAnswers, BlendEachStoresWeights) {
  PictureMemories setting = every_store_with_pictures(8);
  setting.ghosts = 2;
  const PictureOptions options = {setting.stores,      8, 300, setting.keys.seed,
                                  three_silhouettes(), 1};
  const std::vector<PictureAnswer> answers = result_of(start_picture_recall(options)).answers;
  ASSERT_EQ(answers.size(), all_stores().size());
  for (const PictureAnswer& answer : answers) {
    const PictureWeights plain = plain_picture_weights(setting, *answer.store, 300);
    EXPECT_NEAR(answer.ratio / plain.ratio, 1, 1e-4) << answer.store->name;
    EXPECT_NEAR(answer.likeness, blend_pictures(three_silhouettes(), 1, plain.ghosts).likeness,
                1e-4);
  }
}

TEST(Blend, RefusesABlankPictureOrAMissingTarget) {
  EXPECT_THROW(blend_pictures(FloatMatrix::Ones(3, 6), 0, Vector::Zero(2)), std::invalid_argument);
  EXPECT_THROW(blend_pictures(three_silhouettes(), 3, Vector::Zero(2)), std::invalid_argument);
}

}  // namespace
}  // namespace mm
