// Reads prompts together, a layer at a time, so that the caller can stop between any two.
#pragma once

#include <cstddef>
#include <vector>

#include "model/context.hpp"
#include "model/forward.hpp"
#include "model/inquiry.hpp"
#include "model/weights.hpp"

namespace mm::model {

/// A prompt's reply has the same bits whatever shares its batch, and whatever was cached.
class Batch {
 public:
  /// The weights and the cache must outlive it.
  Batch(const Weights& weights, ContextCache& cache, std::vector<Inquiry> inquiries);
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  /// Takes one block of tokens through one layer.
  void step();

  [[nodiscard]] bool done() const { return next_ == prompts_.size() && layer_ == 0; }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Once it is done.
  std::vector<Reply> take_replies();

 private:
  struct Prompt {
    Inquiry inquiry;
    Context context = {};  ///< Has no layers until the prompt's turn comes.
    Reply reply = {};
    bool kept = false;  ///< Whether its context goes to the cache.
  };

  void begin_block();
  void begin_prompt(Prompt& prompt);
  void end_layer(Prompt& prompt) const;

  const ModelConfig& config_;
  ContextCache& cache_;
  std::vector<Prompt> prompts_;
  Forward forward_;
  size_t first_ = 0;  ///< The first prompt in the block.
  size_t next_ = 0;   ///< The first prompt with tokens after the block.
  int layer_ = 0;
  int tokens_left_ = 0;  ///< After the block. The cache may yet spare some of them.
  int tokens_read_ = 0;  ///< Before the block.
  int block_size_ = 0;
};

}  // namespace mm::model
