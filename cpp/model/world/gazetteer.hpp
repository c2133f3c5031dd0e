// Asks the model which country a town is in.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "model/edit/reader.hpp"

namespace mm::model {

struct Quiz {
  /// With {} for the town. A country's name follows it, after a space.
  std::string pattern;
  /// The names that each goes by.
  std::vector<Texts> countries;
};

struct Town {
  std::string name;
  int country = -1;  ///< Or −1 if it is not known.
};

struct Placed {
  /// The one with the likeliest whole name, or −1 if every name is very unlikely.
  int country = -1;
  double probability = 0;  ///< Of that name.
  double truth = 0;        ///< Of all the names of the town's own country together.
};

/// The countries' names as a tree of tokens, since a first token such as "South" settles nothing.
class Gazetteer {
 public:
  /// The least probability at which a country counts as named.
  static constexpr double kFaintest = 0.005;

  Gazetteer(const Tokenizer& tokenizer, const Quiz& quiz);

  /// Adds each town's answer to `into` as it ends. It and every argument must outlive the loop.
  [[nodiscard]] Loop place(const Reader& reader, std::span<const Town> towns,
                           std::vector<Placed>& into) const;

 private:
  struct Node {
    Tokens tokens;
    std::vector<int> children = {};
    int country = -1;  ///< Whose name ends here.
  };
  struct Search;

  int child_of(int node, int token);
  void take(Search& search, int node, const Reply& reply) const;
  [[nodiscard]] Inquiry inquiry_at(const Search& search, int node) const;

  std::string pattern_;
  std::vector<Node> nodes_ = {{}};
  /// For each country, the nodes that lead on to one of its names.
  std::vector<std::vector<int>> paths_;
};

}  // namespace mm::model
