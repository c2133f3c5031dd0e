#include "model/world/gazetteer.hpp"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <stdexcept>
#include <utility>

#include "checks.hpp"

namespace mm::model {

/// One town's way down the tree.
struct Gazetteer::Search {
  Tokens prompt;
  int own = -1;
  std::set<int> due = {0};
  /// The probability of reaching each node that has not been read.
  std::map<int, double> open = {{0, 1}};
  Placed placed = {};

  void offer(int country, double probability) {
    if (country == own) placed.truth += probability;
    if (probability < std::max(placed.probability, kFaintest)) return;
    placed.country = country;
    placed.probability = probability;
  }

  /// No name is likelier than its beginning, so only these nodes could still change the answer.
  void choose_next() {
    due.clear();
    for (const auto [node, probability] : open) {
      if (probability >= std::max(placed.probability, kFaintest)) due.insert(node);
    }
  }
};

Gazetteer::Gazetteer(const Tokenizer& tokenizer, const Quiz& quiz) : pattern_(quiz.pattern) {
  for (int country = 0; const Texts& names : quiz.countries) {
    std::vector<int>& path = paths_.emplace_back();
    for (const std::string& name : names) {
      int node = 0;
      for (const int token : tokenizer.following(" " + name))
        path.push_back(node = child_of(node, token));
      nodes_[node].country = country;
    }
    ++country;
  }
  for (std::vector<int>& path : paths_)
    std::erase_if(path, [this](int node) { return nodes_[node].children.empty(); });
}

int Gazetteer::child_of(int node, int token) {
  for (const int child : nodes_[node].children) {
    if (nodes_[child].tokens.back() == token) return child;
  }
  const auto child = static_cast<int>(nodes_.size());
  nodes_.push_back({followed_by(nodes_[node].tokens, {token}, 1)});
  nodes_[node].children.push_back(child);
  return child;
}

Inquiry Gazetteer::inquiry_at(const Search& search, int node) const {
  const Node& here = nodes_[node];
  Inquiry inquiry = {.tokens = followed_by(search.prompt, here.tokens, here.tokens.size()),
                     .top = 0};
  for (const int child : here.children) inquiry.watch.push_back(nodes_[child].tokens.back());
  return inquiry;
}

void Gazetteer::take(Search& search, int node, const Reply& reply) const {
  if (reply.watched.empty()) throw std::invalid_argument("The town's name is too long");
  const double reached = search.open[node];
  search.open.erase(node);
  double rest = reached;
  for (size_t i = 0; const int child : nodes_[node].children) {
    const double probability = reached * reply.watched[i++];
    rest -= probability;
    if (nodes_[child].children.empty()) {
      search.offer(nodes_[child].country, probability);
    } else {
      search.open[child] = probability;
    }
  }
  // Guinea is the answer only where it does not go on to Guinea-Bissau.
  if (nodes_[node].country >= 0) search.offer(nodes_[node].country, rest);
}

Loop Gazetteer::place(const Reader& reader, std::span<const Town> towns,
                      std::vector<Placed>& into) const {
  const auto searches = std::make_shared<std::vector<Search>>();
  for (const auto& [name, country] : towns) {
    check_whole("A town's country", country, -1, static_cast<double>(paths_.size()) - 1);
    Search& search = searches->emplace_back(
        Search{sentence_of(reader.tokenizer, pattern_, name).tokens, country});
    if (country >= 0) search.due.insert(paths_[country].begin(), paths_[country].end());
  }
  return [this, reader, searches, &into, round = Loop(), rounds = 0]() mutable -> double {
    if (!round) {
      std::vector<std::pair<Search*, int>> asked;
      std::vector<Inquiry> inquiries;
      for (Search& search : *searches) {
        for (const int node : search.due) {
          asked.emplace_back(&search, node);
          inquiries.push_back(inquiry_at(search, node));
        }
      }
      if (asked.empty()) {
        for (const Search& search : *searches) into.push_back(search.placed);
        return 1;
      }
      // The reader sorts by tokens, so a node's reply comes before its children's.
      round = reader.read(std::move(inquiries), [this, asked](size_t i, Reply& reply) {
        take(*asked[i].first, asked[i].second, reply);
      });
      ++rounds;
    }
    const double share = round();
    if (share == 1) {
      round = nullptr;
      for (Search& search : *searches) search.choose_next();
    }
    // Few towns need a second round.
    return 0.9 * (rounds == 1 ? share : 1);
  };
}

}  // namespace mm::model
