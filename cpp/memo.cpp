#include "memo.hpp"

#include <list>
#include <map>
#include <string>
#include <utility>

namespace mm {
namespace {

constexpr size_t kMemoBytes = size_t{16} << 20;

struct Memos {
  struct Entry {
    std::string key;
    Message result;

    /// With the index's copy of the key, and the nodes that hold them.
    [[nodiscard]] size_t bytes() const { return result.size() + (2 * key.size()) + 100; }
  };

  std::list<Entry> by_use;  ///< The latest is last.
  std::map<std::string, std::list<Entry>::iterator> index;
  size_t bytes = 0;
};

Memos& memos() {
  static Memos all;
  return all;
}

}  // namespace

const Message* find_memo(const Message& key) {
  auto& [by_use, index, bytes] = memos();
  const auto found = index.find(key);
  if (found == index.end()) return nullptr;
  by_use.splice(by_use.end(), by_use, found->second);
  return &found->second->result;
}

void memoise(const Message& key, Message result) {
  if (find_memo(key) != nullptr) return;
  auto& [by_use, index, bytes] = memos();
  const auto entry = by_use.insert(by_use.end(), {key, std::move(result)});
  index[entry->key] = entry;
  bytes += entry->bytes();
  for (; bytes > kMemoBytes; by_use.pop_front()) {
    bytes -= by_use.front().bytes();
    index.erase(by_use.front().key);
  }
}

}  // namespace mm
