// The weights that a batch of queries gives to the memories, a tile at a time.
//
// A rule's matrix is never built. Its read is Σ vᵢ (kᵢ·qᵢ), where qᵢ is the query after every later
// write has decayed it and wiped its own key from it, so the queries walk back through the keys.
#pragma once

#include <vector>

#include "accuracy/plan.hpp"
#include "matrix.hpp"
#include "serial.hpp"
#include "sweep/pass.hpp"

namespace mm {

/// What the queries of a batch carry from tile to tile. Each has a column, or an entry.
struct Probes {
  /// Dotted with the keys. For least squares with few keys, these are the weights themselves.
  FloatMatrix vectors;
  std::vector<int> targets;  ///< The memory that each aims at. It has no padding.
  /// Under a rule: what `vectors` stand to be multiplied by, and the weights met so far.
  std::vector<double> scales;
  std::vector<double> signals;
  std::vector<double> sums;
  std::vector<double> squares;

  MM_SERIALISED(vectors, targets, scales, signals, sums, squares)
};

/// A row for each query of a trial, which least squares must solve for together. `scatter` has the
/// sums of all the keys, if the target is streamed.
FloatMatrix least_squares_probes(const Evaluation& evaluation, int trial, const Sums& scatter);

/// `solved` is the batch's rows of `least_squares_probes`, or null for any other scheme.
Probes start_probes(const Evaluation& evaluation, int trial, int batch, const FloatMatrix* solved);

class Weigher {
 public:
  Weigher(const Evaluation& evaluation, int trial, Probes& probes);

  /// Weighs the `count` keys of a tile. A rule needs the tiles from the last to the first.
  void weigh(int tile, int count);

  /// A row a key. Each column is to be multiplied by its entry of `scales`.
  [[nodiscard]] const FloatMatrix& weights() const { return weights_; }
  [[nodiscard]] const std::vector<double>& scales() const { return scales_; }

  /// Whether the queries have faded to nothing, so that no older memory has any weight.
  [[nodiscard]] bool spent() const;

 private:
  void dot_with_keys(int count);
  void apply_gate(int count);
  void walk_back(int first, int count);

  const Evaluation* evaluation_;
  Probes* probes_;
  KeyTiles tiles_;
  std::vector<Float4> group_;  ///< Four keys, a coordinate at a time.
  FloatMatrix weights_;
  std::vector<double> scales_;
};

}  // namespace mm
