#pragma once

#include <stdexcept>
#include <string>
#include <vector>

namespace mm {

/// The entry of `list` called `name`. Otherwise throws std::invalid_argument, which calls the name
/// an `argument` and lists the `entries` that there are.
template <typename Entry>
const Entry& find_named(const std::vector<Entry>& list, const std::string& name,
                        const char* argument, const char* entries) {
  std::string names;
  for (const Entry& entry : list) {
    if (name == entry.name) return entry;
    names.append(names.empty() ? "" : ", ").append(entry.name);
  }
  throw std::invalid_argument(std::string("unknown ") + argument + " \"" + name + "\"; the " +
                              entries + " are " + names);
}

}  // namespace mm
