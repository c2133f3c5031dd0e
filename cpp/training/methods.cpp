#include "training/methods.hpp"

#include <stdexcept>

#include "named.hpp"
#include "training/constructions.hpp"

namespace mm {

const std::vector<Method>& all_methods() {
  static const std::vector<Method> methods = {
      {"unit-per-fact", 2, one_unit_per_fact},
      {"random-features", 4, random_features},
      {"trained", 32, nullptr},
  };
  return methods;
}

const Method& find_method(const std::string& name) {
  return find_named(all_methods(), name, "method", "methods");
}

Readout construct_mlp(const Method& method, const MlpTask& task) {
  if (method.construct == nullptr) {
    throw std::invalid_argument("method must be a construction, and " + std::string(method.name) +
                                " is not");
  }
  return method.construct(task);
}

}  // namespace mm
