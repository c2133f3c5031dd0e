#include "stores/sharpness.hpp"

#include <algorithm>
#include <cmath>

#include "checks.hpp"
#include "limits.hpp"

namespace mm {

const std::vector<SharpnessRule>& all_sharpness_rules() {
  static const std::vector<SharpnessRule> rules = {
      {"fixed", "Fixed", "1", [](double, double) { return 1.0; }},
      {"log", "Logarithmic", "ln M / ln M₀",
       [](double m, double reference) { return std::log(m) / std::log(reference); }},
      {"log-beyond", "Logarithmic beyond M₀", "max(1, ln M / ln M₀)",
       [](double m, double reference) { return std::max(1.0, std::log(m) / std::log(reference)); }},
      {"yarn", "YaRN", "max(1, 1 + 0.1 ln(M/M₀))²",
       [](double m, double reference) {
         const double root = std::max(1.0, 1 + (0.1 * std::log(m / reference)));
         return root * root;
       }},
  };
  return rules;
}

const SharpnessRule& find_sharpness_rule(const std::string& name) {
  return find_named(all_sharpness_rules(), name, "sharpnessRule", "rules");
}

double resolve_sharpness(std::optional<double> asked, int dim) {
  return kSharpnessLimit.above(asked.value_or(std::sqrt(dim)));
}

std::vector<float> default_sharpness_by_dim() {
  std::vector<float> table(static_cast<int>(kFigureDimLimit.max) + 1);
  for (int dim = 1; dim <= kFigureDimLimit.max; ++dim) {
    const double sharpness = resolve_sharpness(std::nullopt, dim);
    const double scale = sharpness < 10 ? 100 : 10;
    table[dim] = static_cast<float>(std::round(sharpness * scale) / scale);
  }
  return table;
}

}  // namespace mm
