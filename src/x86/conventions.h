// Register roles and the calling convention, which are the same in every tier.
//
// A caller puts the Method in eax and the first arguments in kArgumentRegisters, floating-point
// ones as raw bits, and calls the method's entry. Further arguments go through the thread's
// `arguments`. The result comes back in rax. No register is callee-saved, and rsp is 16-byte aligned
// within a frame. rax, rcx, rdx and kFloatScratch hold nothing between instructions.
#pragma once

#include <asmjit/core.h>
#include <asmjit/x86/x86operand.h>

#include <array>
#include <cstddef>

#include "object/layout.h"
#include "runtime/threads/thread_context.h"
#include "slotcode/slot_code.h"

namespace cortado {

namespace x86 = asmjit::x86;
namespace Inst = x86::Inst;
using asmjit::Imm;
using asmjit::Label;
using asmjit::Operand;
using x86::CondCode;
using x86::Gp;
using x86::Mem;
using x86::Xmm;

inline constexpr Gp kThreadRegister = x86::r15;
inline constexpr Gp kHeapRegister = x86::r14;
inline constexpr Xmm kFloatScratch = x86::xmm15;

inline constexpr std::array<Gp, 6> kArgumentRegisters = {x86::rsi, x86::rdi, x86::r8,
                                                         x86::r9,  x86::r10, x86::r11};

// Those that may hold values between instructions, as bit masks.
inline constexpr uint32_t kValueRegisters = 0b0011'1111'1110'1000;
inline constexpr uint32_t kPreservedByCpp = 0b1111'0000'0010'1000;
inline constexpr uint32_t kFloatValueRegisters = 0b0111'1111'1111'1111;

inline Gp sized(const Gp& reg, uint32_t bytes) {
  switch (bytes) {
    case 1: return reg.r8();
    case 2: return reg.r16();
    case 4: return reg.r32();
    default: return reg.r64();
  }
}
inline Gp sized(const Gp& reg, BasicType type) { return sized(reg, size_in_bytes(type)); }

inline Mem member(const Gp& base, size_t offset, uint32_t size) {
  return x86::ptr(base.r64(), static_cast<int32_t>(offset), size);
}
// The member of a C++ struct that a register points to, whole. A pointer into the method area can
// also be read as 32 bits.
#define MEMBER(base, Struct, name) \
  member(base, offsetof(Struct, name), sizeof(decltype(std::declval<Struct>().name)))
#define LOW_MEMBER(base, Struct, name) member(base, offsetof(Struct, name), 4)
#define THREAD_MEMBER(name) MEMBER(kThreadRegister, ThreadContext, name)

// Addressing decompresses the reference.
inline Mem field(const Gp& reference, ByteOffset offset, uint32_t size) {
  return x86::ptr(kHeapRegister, reference.r64(), kRefShift, static_cast<int32_t>(offset), size);
}

inline Mem frame_slot(uint32_t slot, uint32_t size = 8) {
  return x86::ptr(x86::rsp, FrameLayout::slot_offset(slot), size);
}

inline Mem thread_argument(uint32_t index) {
  return member(kThreadRegister, offsetof(ThreadContext, arguments) + index * sizeof(Value), sizeof(Value));
}

}  // namespace cortado
