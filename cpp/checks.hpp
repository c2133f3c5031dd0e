// Argument checks. Each throws std::invalid_argument naming the argument, its value and its range.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace mm {

/// A number as JavaScript would show it in a message: "64", "0.5", "NaN", "-Infinity".
std::string format_number(double value);

/// Throws "`name` must be `requirement`, not `value`".
[[noreturn]] void refuse(const char* name, const std::string& requirement, double value);

/// Accepts `low` <= `value` <= `high`.
void check_range(const char* name, double value, double low, double high);

/// Accepts `low` < `value` <= `high`.
void check_above(const char* name, double value, double low, double high);

/// Accepts whole numbers with `low` <= `value` <= `high`.
void check_whole(const char* name, double value, double low, double high);

/// Accepts a list of exactly the `wanted` length.
inline void check_count(const char* name, size_t count, size_t wanted) {
  if (count != wanted) refuse(name, std::to_string(wanted), static_cast<double>(count));
}

/// How many rows of `dim` numbers `count` numbers make. Throws unless they make whole rows.
int count_rows(const char* name, double count, int dim);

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
