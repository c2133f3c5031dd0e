// Least squares for the vectors that new values are filed under: each is to read 1 at its own keys,
// and 0 at all the others.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "model/edit/reader.hpp"
#include "model/gram_kernel.hpp"

namespace mm::model {

/// A weighted sum of kkᵀ. Keys are buffered until there are enough for a quick product.
class Moments {
 public:
  explicit Moments(int dim) : dim_(dim), gram_(dim) {}

  void add(std::vector<float> key, double weight);
  /// Adds some of the buffered keys, and gives whether none is left.
  bool catch_up();
  [[nodiscard]] bool busy() const;
  /// Valid once no key is buffered.
  Gram& gram() { return gram_; }

 private:
  int dim_;
  Gram gram_;
  Keys waiting_;
};

class Duals {
 public:
  Duals(Moments kept, int rank);

  /// A key that every dual is to leave alone.
  void keep(std::vector<float> key, double weight) { moments_.add(std::move(key), weight); }
  /// A key for one dual to point at. The other duals avoid it only if it is also kept.
  void aim(int row, const std::vector<float>& key, double weight);
  /// The dual is scaled to read 1 at the mean of these keys.
  void scale_by(int row, const std::vector<float>& key);

  Moments& moments() { return moments_; }

  /// Does a little of the solving, and gives the share that is done.
  double solve();
  /// Once it is solved. A dual that was given no key is zero.
  Keys take() { return std::move(rows_); }

 private:
  Moments moments_;
  Keys rows_;  ///< Each is the weighted sum of its keys, until it is solved.
  Keys scales_;
  std::vector<int> counts_;
  bool factorised_ = false;
  size_t solved_ = 0;
};

// The keys that every edit leaves alone, whatever its fact.

/// Records the MLP's activations at each token from `first` on.
Inquiry key_inquiry(Tokens tokens, int layer, int first);

/// Runs `reading`, and between its steps lets `moments` take in the keys that it brings.
Loop with_moments(Loop reading, Moments& moments);

/// The mean kkᵀ of ordinary text and of first tokens, in the unedited model.
struct Background {
  int layer = 0;
  bool outer_product = false;  ///< Then ordinary text is left out.
  Moments moments;
  double square = 0;  ///< The mean |k|² of ordinary text.
};

/// Adds a stage that fills `into`. One edit tends to follow another in the same layer, so `latest`
/// is used if it serves, and is otherwise replaced. Both must outlive the stage.
void add_background(Operation& operation, const Reader& reader, std::optional<Background>& latest,
                    Background& into);

}  // namespace mm::model
