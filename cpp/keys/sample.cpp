#include "keys/sample.hpp"

#include "checks.hpp"
#include "limits.hpp"
#include "sampling/keys.hpp"

namespace mm {

Matrix sample_keys(const KeySample& sample) {
  check_range("count", sample.count, 1, 4096);
  const KeySource source{.seed = sample.seed,
                         .dim = kFigureDimLimit.whole(sample.dim),
                         .skew = kKeySkewLimit.within(sample.key_skew)};
  return random_keys(source, 0, sample.count);
}

}  // namespace mm
