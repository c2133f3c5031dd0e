#include "accuracy/scheme.hpp"

#include <cstdint>
#include <numeric>

#include "checks.hpp"

namespace mm {

const std::vector<Scheme>& all_schemes() {
  static const std::vector<Scheme> schemes = [] {
    std::vector<Scheme> list;
    for (const Store& store : all_stores()) list.push_back({store.name, store.label, &store});
    for (const WriteRule& rule : all_write_rules()) {
      if (rule.decays || rule.correction == Correction::kAlongKey) {
        list.push_back({rule.name, rule.label, &find_store("outer-product"), &rule});
      }
    }
    return list;
  }();
  return schemes;
}

const Scheme& find_scheme(const std::string& name) {
  return find_named(all_schemes(), name, "store", "stores");
}

int age_of_query(int query, int queries, int memories) {
  constexpr double kGoldenShare = 0.618;
  auto stride = static_cast<int>(kGoldenShare * queries);
  while (std::gcd(stride, queries) != 1) ++stride;
  const int64_t span = query * stride % queries;
  return static_cast<int>(((2 * span) + 1) * memories / (int64_t{2} * queries));
}

}  // namespace mm
