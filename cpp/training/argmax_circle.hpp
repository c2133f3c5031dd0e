#pragma once

#include "matrix.hpp"

namespace mm {

/// Unit vectors spaced evenly round a circle: the smallest case of argmax raising a rank.
struct ArgmaxCircle {
  Pairs vectors;
  Matrix scores;   ///< Their Gram matrix.
  Matrix winners;  ///< 1 at each row's highest score, 0 elsewhere.
  int score_rank = 0;
  int winner_rank = 0;
};

/// `count` is 3 to 64.
ArgmaxCircle argmax_circle(int count);

}  // namespace mm
