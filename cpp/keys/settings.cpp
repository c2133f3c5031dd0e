#include "keys/settings.hpp"

#include <stdexcept>

#include "checks.hpp"
#include "limits.hpp"
#include "stores/sharpness.hpp"

namespace mm {

int AnalysisSetup::queries_among(int count, int dim) const {
  return exact || count * (count - 1.0) / 2 * dim <= most_pair_work ? count : kSampledQueries;
}

AnalysisSetup settle_analysis(const AnalysisSettings& settings, double dim, double numbers) {
  const int width = kDimLimit.whole(dim);
  if (numbers > kMostGivenNumbers) {
    throw std::invalid_argument("data must hold at most " + format_number(kMostGivenNumbers) +
                                " numbers, not " + format_number(numbers));
  }
  count_rows("data", numbers, width);
  return {settings.centre,        settings.whiten, resolve_sharpness(settings.sharpness, width),
          settings.seed,          settings.exact,  kListedLimit.whole(settings.pairs),
          settings.most_pair_work};
}

}  // namespace mm
