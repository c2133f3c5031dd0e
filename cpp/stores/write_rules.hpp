#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "matrix.hpp"
#include "serial.hpp"

namespace mm {

/// How a write treats what the matrix already holds.
enum class Correction : std::uint8_t {
  kNone,       ///< Adds the value.
  kAlongKey,   ///< Adds what the read lacks, under the key.
  kAlongDual,  ///< Adds what the read lacks, under the key's dual.
};

/// What a trained model learns for each token, and we hold fixed.
struct RuleSetting {
  double decay = 1;
  double write_strength = 1;

  MM_SERIALISED(decay, write_strength)
};

/// What each write does to a matrix of fixed size.
struct Writing {
  Correction correction = Correction::kNone;
  double decay = 1;     ///< Multiplies the matrix before each write.
  double strength = 1;  ///< The share of its correction that a write along the key makes.
  /// For kAlongDual. Small enough to look like least squares; much smaller and rounding shows.
  double ridge = 1e-6;

  /// The share of a key's own direction that its write takes out of older memories.
  [[nodiscard]] double wiped() const { return correction == Correction::kAlongKey ? strength : 0; }
  /// The same share, of the squared length.
  [[nodiscard]] double wiped_square() const { return wiped() * (2 - wiped()); }
};

/// A way to write pairs one at a time.
struct WriteRule {
  const char* name = "";
  const char* label = "";
  Correction correction = Correction::kNone;
  bool decays = false;

  /// A rule ignores what it does not have.
  [[nodiscard]] Writing with(const RuleSetting& setting) const;
};

/// The setting that scores highest, among round numbers that suit a stream of so many `writes`.
RuleSetting best_setting(const WriteRule& rule, int dim, double writes,
                         const std::function<double(const Writing&)>& score);

/// In the order in which the article meets them.
const std::vector<WriteRule>& all_write_rules();

/// Throws std::invalid_argument, listing the rules, if there is none of that name.
const WriteRule& find_write_rule(const std::string& name);

/// The matrix after writing each row of `values` under the same row of `keys`, in order.
Matrix write_in_order(const Writing& rule, const Matrix& keys, const Matrix& values);

/// Indexed by age: 0 is the newest memory.
struct AgeProfile {
  Vector signal;
  Vector interference;
};

/// The mean signal and the root mean square interference, for random unit keys. Exact, except that
/// recursive least squares is given the large-d values of plain least squares.
AgeProfile expected_by_age(const Writing& rule, int dim, int writes);

}  // namespace mm
