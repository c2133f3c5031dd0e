// What a sample says of the whole, with 95% intervals.
#pragma once

#include <vector>

namespace mm::model {

struct Estimate {
  double value = 0;
  double low = 0;
  double high = 0;
};

/// Wilson's interval, which stays honest near 0 and 1. `asked` is at least 1. If that is all
/// `of` them, the share is exact.
Estimate share_of(int right, int asked, int of = 0);

/// One band of a population, with scores for a random sample of it and for a control.
struct Stratum {
  int size = 0;
  std::vector<double> sample = {};
  std::vector<double> control = {};
};

/// The total by which the population outscores its control. A control is matched with a member of
/// the sample, which is left out of account, and makes the interval a little too wide.
Estimate excess_of(const std::vector<Stratum>& strata);

/// The bits that an answer tells of which of `choices` equally likely ones is true, if it is right
/// with probability `accuracy`. By Fano's inequality, it tells no fewer.
double bits_of_choice(double accuracy, int choices);

}  // namespace mm::model
