// What a measurement accepts. Figures and the command line get these through the catalogue.
#pragma once

namespace mm {

struct Limit {
  const char* name;
  double min;
  double max;
};

constexpr Limit kDimLimit = {"dim", 2, 4096};
constexpr Limit kMemoriesLimit = {"memories", 1, 1 << 26};
constexpr Limit kQueriesLimit = {"queries", 1, 4096};
constexpr Limit kTrialsLimit = {"trials", 1, 4096};
constexpr Limit kSeedLimit = {"seed", 0, 0xffffffff};
constexpr Limit kSharpnessLimit = {"sharpness", 0, 256};  ///< 0 itself is refused.
constexpr Limit kReferenceLengthLimit = {"referenceLength", 2, 0x1p53};
constexpr Limit kQuerySimilarityLimit = {"querySimilarity", 0, 1};  ///< 0 itself is refused.
constexpr Limit kKeySkewLimit = {"keySkew", 0, 4};
constexpr Limit kSharedValueLimit = {"sharedValue", 0, 1};

/// A few minutes of one core.
constexpr double kMostMultiplyAdds = 0x1p42;

}  // namespace mm
