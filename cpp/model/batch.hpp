// Reads prompts together, a layer at a time, so that the caller can stop between any two.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "model/context.hpp"
#include "model/forward.hpp"
#include "model/inquiry.hpp"
#include "model/weights.hpp"

namespace mm::model {

/// A prompt's reply has the same bits whatever shares its batch, and whatever was cached.
///
/// Layers that cannot matter are skipped. A prompt that only records stops at its highest record.
/// Where several in a row change one short prompt, that is read once as it stands, and each of
/// them resumes from there at its lowest change. A prompt that begins like the one before it in the
/// block is read only from where they part.
class Batch {
 public:
  /// The weights and the cache must outlive it.
  Batch(const Weights& weights, KvCache& cache, std::vector<Inquiry> inquiries,
        const std::vector<Write>& writes = {});
  Batch(const Batch&) = delete;
  Batch& operator=(const Batch&) = delete;

  /// Takes one block of tokens through one layer.
  void step();

  [[nodiscard]] bool done() const { return first_ == prompts_.size(); }
  /// From 0 to 1.
  [[nodiscard]] double progress() const;
  /// Those that have been finished since it was last called, in order.
  std::vector<Reply> take_replies();

 private:
  enum class Role : uint8_t {
    kPlain,
    kBase,     ///< Added by the batch. It records the residual stream, for the kResumed after it.
    kResumed,  ///< Starts from the latest base.
  };

  struct Prompt {
    Inquiry inquiry;
    Role role = Role::kPlain;
    int first_layer = 0;
    int end_layer = 0;
    bool kept = false;     ///< Whether its context goes to the cache.
    Context context = {};  ///< Has no layers until the prompt's turn comes.
    Reply reply = {};
  };

  void add_prompt(Inquiry inquiry, Role role);
  [[nodiscard]] bool joins_block(const Prompt& prompt) const;
  void begin_block();
  /// Gives the context that the prompt follows, if any.
  const Context* begin_prompt(Prompt& prompt);
  void end_layer(Prompt& prompt) const;
  void end_block();

  const ModelConfig& config_;
  KvCache& cache_;
  std::vector<Write> writes_;
  uint64_t variant_;
  std::vector<Prompt> prompts_;
  Prompt base_;
  std::vector<Reply> finished_;
  Forward forward_;
  size_t first_ = 0;  ///< The first prompt in the block.
  size_t next_ = 0;   ///< The first prompt with tokens after the block.
  int kept_ = 0;
  int layer_ = 0;
  int block_size_ = 0;
  /// In tokens times layers. The cache may yet spare some of what is left.
  double work_left_ = 0;
  double work_done_ = 0;
};

}  // namespace mm::model
