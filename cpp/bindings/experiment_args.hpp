// Experiments and their parts as they cross to and from JavaScript.
#pragma once

#include <vector>

#include "bindings/plain.hpp"
#include "sweep/experiment.hpp"
#include "sweep/reading.hpp"

namespace mm {

/// Fields that are absent take their defaults.
Setup setup_from(const Args& args);

/// Checked against the limits. `memories` may be absent.
Experiment experiment_from(const Args& args);

Target target_from(const Args& args);

Plain plain_setup(const Setup& setup);
Plain plain_point(const Target& target, const Point& point);

}  // namespace mm
