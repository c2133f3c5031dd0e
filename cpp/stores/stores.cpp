#include "stores/stores.hpp"

#include <cmath>
#include <limits>

#include "checks.hpp"
#include "limits.hpp"

namespace mm {

const std::vector<Store>& all_stores() {
  static const std::vector<Store> stores = {
      {.name = "outer-product",
       .label = "Outer product",
       .formula = "s",
       .gate = make_gate([](auto s, auto) { return s; }),
       .linear = true,
       .rule_of_thumb_formula = "d",
       .rule_of_thumb = [](double d, double) { return d; }},

      {.name = "least-squares",
       .label = "Least squares",
       .formula = "kᵀC⁺q",
       .linear = true,
       .rule_of_thumb_formula = "2d",
       .rule_of_thumb = [](double d, double) { return 2 * d; }},

      {.name = "relu",
       .label = "ReLU",
       .formula = "max(s, 0)",
       .gate = make_gate([](auto s, auto) { return positive_part(s); }),
       .rule_of_thumb_formula = "2d",
       .rule_of_thumb = [](double d, double) { return 2 * d; }},

      {.name = "relu2",
       .label = "ReLU²",
       .formula = "max(s, 0)²",
       .gate = make_gate([](auto s, auto) { return positive_part(s) * s; }),
       .rule_of_thumb_formula = "2d²/3",
       .rule_of_thumb = [](double d, double) { return 2 * d * d / 3; }},

      {.name = "swiglu",
       .label = "SwiGLU",
       .formula = "s²/(1 + e⁻ˢ)",
       .gate = make_gate([](auto s, auto) { return s * s * logistic(s); }),
       .rule_of_thumb_formula = "2d²/3",
       .rule_of_thumb = [](double d, double) { return 2 * d * d / 3; }},

      {.name = "relu3",
       .label = "ReLU³",
       .formula = "max(s, 0)³",
       .gate = make_gate([](auto s, auto) { return positive_part(s) * s * s; }),
       .rule_of_thumb_formula = "2d³/15",
       .rule_of_thumb = [](double d, double) { return 2 * d * d * d / 15; }},

      {.name = "taylor1",
       .label = "Taylor 1",
       .formula = "1 + βs",
       .gate = make_gate([](auto s, auto b) { return 1 + (s * b); }),
       .uses_sharpness = true},

      {.name = "taylor2",
       .label = "Taylor 2",
       .formula = "1 + βs + (βs)²/2",
       .gate = make_gate([](auto s, auto b) { return 1 + (s * (b + (s * (b * b / 2)))); }),
       .uses_sharpness = true},

      {.name = "taylor3",
       .label = "Taylor 3",
       .formula = "1 + βs + (βs)²/2 + (βs)³/6",
       .gate = make_gate([](auto s, auto b) {
         return 1 + (s * (b + (s * ((b * b / 2) + (s * (b * b * b / 6))))));
       }),
       .uses_sharpness = true},

      {.name = "softmax",
       .label = "Softmax",
       .formula = "exp(βs)",
       .gate = exponential_gate(),
       .uses_sharpness = true,
       .rule_of_thumb_formula = "exp(2β(1 − β/d))",
       .rule_of_thumb = [](double d, double b) { return std::exp(2 * b * (1 - (b / d))); }},
  };
  return stores;
}

const Store& find_store(const std::string& name) {
  return find_named(all_stores(), name, "store", "stores");
}

StoreSize store_size(const Store& store, int dim, int value_dim, double memories) {
  kDimLimit.within(dim);
  kValueDimLimit.within(value_dim);
  check_range("memories", memories, 1, std::numeric_limits<double>::max());
  const double numbers = store.numbers_kept(dim, value_dim, memories);
  return {numbers, numbers / memories};
}

}  // namespace mm
