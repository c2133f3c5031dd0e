// What a measurement can be asked about: any store, or one matrix under a write rule.
#pragma once

#include <string>
#include <vector>

#include "stores/stores.hpp"
#include "stores/write_rules.hpp"

namespace mm {

/// That of the article's figure of write rules.
constexpr double kDefaultDecay = 0.95;

struct Scheme {
  const char* name = "";
  const char* label = "";
  const Store* store = nullptr;     ///< For a rule, the outer product, which it varies.
  const WriteRule* rule = nullptr;  ///< Null where the order of writing does not matter.
};

/// The stores, and then the rules that are not a store by another name.
const std::vector<Scheme>& all_schemes();
inline const std::vector<Scheme>& list_of(const Scheme* /*entry*/) { return all_schemes(); }

/// Throws std::invalid_argument, listing them all, if there is none of that name.
const Scheme& find_scheme(const std::string& name);

/// The age that a rule's query aims at, where 0 is the newest. The `queries` queries take the
/// middles of equal spans of age, in an order that spreads any run of them evenly too.
int age_of_query(int query, int queries, int memories);

}  // namespace mm
