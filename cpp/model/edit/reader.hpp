// Reading text as loops of an operation, which can stop between two layers.
#pragma once

#include <functional>
#include <vector>

#include "model/context.hpp"
#include "model/edit/sentence.hpp"
#include "model/inquiry.hpp"
#include "model/weights.hpp"
#include "operation.hpp"

namespace mm::model {

/// A model that reads text, with some writes in it. All four must outlive its loops.
struct Reader {
  const Weights& weights;
  KvCache& cache;
  const Tokenizer& tokenizer;
  const std::vector<Write>& writes;

  /// Whether the model can read these tokens at once.
  [[nodiscard]] bool fits(const Tokens& tokens) const;

  /// Gets a reply with its inquiry's index.
  using Take = std::function<void(size_t, Reply&)>;

  /// Refuses an inquiry that does not fit.
  [[nodiscard]] Loop read_in_order(std::vector<Inquiry> inquiries, Take take) const;
  /// In whatever order is quickest. Inquiries that do not fit get an empty reply.
  [[nodiscard]] Loop read(std::vector<Inquiry> inquiries, Take take) const;

  /// A prompt, and the name or short answer that follows it.
  struct Phrase {
    Tokens prompt;
    Tokens added = {};
    Tokens expected = {};  ///< While it agrees with these, it goes on to their end, however long.
  };

  /// Adds the likeliest token to each phrase until it is whole. They must outlive the loop.
  [[nodiscard]] Loop finish(std::vector<Phrase>& phrases) const;
};

}  // namespace mm::model
