#include "model/ranking_kernel.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include "model/row_kernel.hpp"

namespace mm::model {

void rank_tokens(float* logits, int vocabulary, int top, Reply& reply) {
  const auto likelier = [&](int a, int b) {
    return logits[a] > logits[b] || (logits[a] == logits[b] && a < b);
  };
  // A heap with the least likely on top, which most tokens fail to beat.
  std::vector<int>& ids = reply.ids;
  for (int id = 0; id < top; ++id) ids.push_back(id);
  std::make_heap(ids.begin(), ids.end(), likelier);
  float least = logits[ids.front()];
  for (int id = top; id < vocabulary; ++id) {
    if (logits[id] <= least) continue;
    std::pop_heap(ids.begin(), ids.end(), likelier);
    ids.back() = id;
    std::push_heap(ids.begin(), ids.end(), likelier);
    least = logits[ids.front()];
  }
  std::sort_heap(ids.begin(), ids.end(), likelier);

  const bool finite = std::isfinite(logits[ids.front()]);
  const double total = exponentiate(logits, vocabulary, padded(vocabulary));
  if (!finite || !std::isfinite(total)) {
    throw std::runtime_error("The model's numbers overflowed, so it has no answer.");
  }
  for (const int id : ids) reply.probabilities.push_back(logits[id] / total);
}

}  // namespace mm::model
