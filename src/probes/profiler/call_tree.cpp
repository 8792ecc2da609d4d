#include "probes/profiler/call_tree.h"

#include <algorithm>
#include <cstdlib>

#include "support/check.h"
#include "support/fatal_errors.h"

namespace cortado {
namespace {

constexpr uint32_t kNodesPerBucket = 16;

uint32_t hash_of(CallTree::NodeId parent, const Step& step) {
  constexpr uint64_t kGoldenRatio = 0x9e37'79b9'7f4a'7c15;
  const uint64_t mixed = (uint64_t{parent} << 32 | step.subject) * kGoldenRatio + step.position;
  return static_cast<uint32_t>(mixed * kGoldenRatio >> 32);
}

// Large blocks come straight from the kernel, which gives them pages as they are touched.
template <typename T>
T* allocate_zeroed(size_t count) {
  void* memory = std::calloc(count, sizeof(T));
  if (memory == nullptr) give_up("no memory for the profile");
  return static_cast<T*>(memory);
}

}  // namespace

CallTree::CallTree(uint32_t capacity)
    : capacity_(capacity),
      bucket_count_(capacity / kNodesPerBucket + 1),
      nodes_(allocate_zeroed<Node>(capacity)),
      buckets_(allocate_zeroed<std::atomic<NodeId>>(bucket_count_)) {}

CallTree::~CallTree() {
  std::free(nodes_);
  std::free(buckets_);
}

void CallTree::add(std::span<const Step> stack, uint64_t weight) {
  NodeId node = kRoot;
  for (size_t i = stack.size(); i-- > 0;) {
    node = child_of(node, stack[i]);
    if (node == kRoot) break;
  }
  nodes_[node].weight.fetch_add(weight, std::memory_order_relaxed);
  nodes_[node].samples.fetch_add(1, std::memory_order_relaxed);
}

std::span<CallTree::Node> CallTree::nodes() const { return {nodes_, std::min(size_.load(), capacity_)}; }

CallTree::NodeId CallTree::child_of(NodeId parent, const Step& step) {
  std::atomic<NodeId>& bucket = buckets_[hash_of(parent, step) % bucket_count_];
  for (NodeId id = bucket.load(); id != kRoot; id = nodes_[id].next_in_bucket) {
    if (nodes_[id].parent == parent && nodes_[id].step() == step) return id;
  }
  if (size_.load() >= capacity_) return kRoot;
  const NodeId id = size_++;
  if (id >= capacity_) return kRoot;
  Node& node = nodes_[id];
  node.kind = step.kind;
  node.subject.store(step.subject, std::memory_order_relaxed);
  node.position = step.position;
  node.parent = parent;
  node.is_made.store(true, std::memory_order_release);
  while (!bucket.compare_exchange_weak(node.next_in_bucket, id)) {
  }
  return id;
}

}  // namespace cortado
