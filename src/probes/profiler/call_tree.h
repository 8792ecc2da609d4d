// The distinct stacks that samples have had, with a common beginning stored once.
//
// Threads: any may add at any time, in a signal handler too. Two that add the same stack at once may each
//          make a node for it, so readers add up equal paths.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

namespace cortado {

// One element of a stack.
struct Step {
  enum class Kind : uint8_t {
    // `subject` is the low address of a Method, and `position` an index in its slot code.
    kInterpreted,
    kCompiled,
    kInlined,
    kNative,
    kClass,        // Of an allocated object, by its low address.
    kActivity,     // `subject` is an Activity.
    kMachineCode,  // `subject` is a CompiledMethod's id, and `position` an offset.
    kTruncated,    // Stands for the outer frames of a stack that is too deep.
    kUnwalkable,
  };

  bool is_method() const { return kind <= Kind::kNative; }
  bool operator==(const Step&) const = default;

  Kind kind;
  uint32_t subject = 0;
  uint32_t position = 0;
};

class CallTree {
 public:
  using NodeId = uint32_t;
  static constexpr NodeId kRoot = 0;

  // All zero until it is made.
  struct Node {
    Step step() const { return {kind, subject.load(std::memory_order_acquire), position}; }

    std::atomic<uint64_t> weight;
    std::atomic<uint64_t> samples;
    std::atomic<uint32_t> subject;
    uint32_t position;
    NodeId parent;  // Lower than the node's own id.
    NodeId next_in_bucket;
    Step::Kind kind;
    std::atomic<bool> is_made;
  };

  // Takes address space for all the nodes, but memory only for those in use.
  explicit CallTree(uint32_t capacity);
  ~CallTree();
  CallTree(const CallTree&) = delete;
  CallTree& operator=(const CallTree&) = delete;

  // The innermost step comes first. If there is no room, the sample goes to the root.
  void add(std::span<const Step> stack, uint64_t weight);
  // Whether the room that is left should go to short stacks.
  bool is_crowded() const { return size_.load(std::memory_order_relaxed) > capacity_ / 8 * 7; }

  // Indexed by id. Some may not be made yet.
  std::span<Node> nodes() const;

 private:
  NodeId child_of(NodeId parent, const Step& step);

  uint32_t capacity_;
  uint32_t bucket_count_;
  std::atomic<uint32_t> size_{1};
  Node* nodes_;
  std::atomic<NodeId>* buckets_;
};

}  // namespace cortado
