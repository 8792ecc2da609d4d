// What the top of the stack looks like at each byte of machine code, so that a thread can be walked
// wherever a signal finds it.
//
// Invariant: a byte that is not part of finished, unfreed code has no shape.
// Threads:   code gets its shapes before it can run; a lookup is async-signal-safe.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "code/code_cache.h"

namespace cortado {

enum class FrameShape : uint8_t {
  kNone,
  kFramed,       // rsp is the frame. If that is interpreted, rbx is its instruction.
  kAfterLeaf,    // The same, where a leaf function returns.
  kSaved,        // rsp is an interpreted frame whose header has its instruction.
  kEntering,     // The return address is on top. The method is the compiled one, or else in eax.
  kBuilding,     // rsp is an interpreted frame for the method in eax, without its header yet.
  kInvalidated,  // rsp is a compiled frame whose header has its pc.
  kContinuing,   // rsp has the shape of the code at rax.
  kAnchored,     // The thread's anchor is valid.
  kEntryFrame,   // rsp is the frame of call_java.
  kCalled,       // A Java frame's return address is on top; each later value has one more word above it.
};

constexpr FrameShape called_with_pushed(size_t bytes) {
  return static_cast<FrameShape>(static_cast<size_t>(FrameShape::kCalled) + bytes / sizeof(uint64_t));
}
constexpr size_t pushed_bytes(FrameShape called) {
  return (static_cast<size_t>(called) - static_cast<size_t>(FrameShape::kCalled)) * sizeof(uint64_t);
}

class FrameShapes {
 public:
  // `shapes` is zeroed, and has an element for each byte of the code cache.
  FrameShapes(CodeAddress start, std::span<FrameShape> shapes) : start_(start), shapes_(shapes) {}

  bool covers(uintptr_t pc) const { return pc - start_ < shapes_.size(); }
  FrameShape at(uintptr_t pc) const { return covers(pc) ? shapes_[pc - start_] : FrameShape::kNone; }
  void set(CodeAddress first, size_t size, FrameShape shape) {
    for (FrameShape& each : shapes_.subspan(first - start_, size)) each = shape;
  }

 private:
  CodeAddress start_;
  std::span<FrameShape> shapes_;
};

// Set during boot by the profiler. Machine code then also sets the thread's `anchor.sp` on those ways into
// C++ that otherwise need none, so the anchor is valid whenever the pc is outside the code cache.
inline FrameShapes* frame_shapes = nullptr;

}  // namespace cortado
