#pragma once

#include <optional>
#include <string>
#include <vector>

namespace mm {

/// How attention sharpens as its context grows.
struct SharpnessRule {
  const char* name = "";
  const char* label = "";
  const char* formula = "";  ///< The factor, in plain text.
  /// What multiplies the sharpness when there are `memories` memories.
  double (*factor)(double memories, double reference_length) = nullptr;
};

/// The first is the default, which leaves the sharpness alone.
const std::vector<SharpnessRule>& all_sharpness_rules();

/// Throws std::invalid_argument, listing the rules, if there is none of that name.
const SharpnessRule& find_sharpness_rule(const std::string& name);

/// The sharpness asked for, checked against its limit. The default is √dim: a transformer's keys
/// and queries have about that length, and it divides scores by it.
double resolve_sharpness(std::optional<double> asked, int dim);

/// The default at each dim that a figure offers, for a slider that cannot wait for the engine.
/// It has the three digits that the slider shows.
std::vector<float> default_sharpness_by_dim();

}  // namespace mm
