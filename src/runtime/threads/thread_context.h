// The part of a thread that machine code reads and writes; a register always points to it.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "gc/tlab.h"
#include "object/value.h"

namespace cortado {

struct SavedRegisters;

// Where a thread left Java code for C++, which is where a walk of its stack starts.
struct FrameAnchor {
  std::byte* sp = nullptr;  // Of the last Java frame, or null if there is none. Its pc lies just below.
  SavedRegisters* registers = nullptr;  // Set if that frame is compiled and keeps values in registers.
};

// The objects that a thread has thin-locked, in the order it locked them.
//
// Machine code enters by changing the header from unlocked to thin-locked and pushing an entry, or,
// if the object is on the stack already, by pushing a recursive entry. It exits when the object is
// on top: it pops a recursive entry, or changes the header from thin-locked back and pops. Everything
// else, a full stack and an inflated header included, it leaves to monitors.h.
struct LockStack {
  static constexpr uint32_t kCapacity = 32;

  struct Entry {
    HeapRef object;
    uint32_t is_recursive;
  };

  uint32_t size = 0;
  Entry floor{};  // Stays null, so that the top of an empty stack matches no object.
  Entry entries[kCapacity] = {};
};

struct ThreadContext {
  static constexpr uintptr_t kPollRequested = UINTPTR_MAX;
  static constexpr int kMaxArguments = 256;

  // Method entries and loops call poll() when the stack pointer is below this. It equals
  // stack_limit, or kPollRequested when a safepoint is wanted, so one comparison serves both.
  std::atomic<uintptr_t> poll_limit{0};
  uintptr_t stack_limit = 0;  // Java frames stay above it; the zone below is kept for C++.
  HeapRef pending_exception = HeapRef::kNull;
  HeapRef java_thread = HeapRef::kNull;
  FrameAnchor anchor;
  Tlab tlab;
  LockStack locks;
  // Arguments on their way to a callee: those that do not fit in registers, and all for a native
  // method. Not a root, since no safepoint comes between the stores and the callee's loads.
  Value arguments[kMaxArguments];
  // While bytecodes are counted: a row of kOpcodeCount counts for each opcode, of those that followed
  // it, and the row of the last one.
  uint64_t* pair_counts = nullptr;
  uint64_t* last_pair_row = nullptr;
};

}  // namespace cortado
