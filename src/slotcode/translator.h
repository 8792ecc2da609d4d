// Translates a method's bytecode into slot code.
//
// Loads, constants and stack shuffles disappear into operands, comparisons fuse with their branches,
// subroutines are expanded, and a synchronized method gets explicit monitor instructions and a
// handler, so that no engine needs to know of any of these.
#pragma once

#include <cstdint>

#include "classfile/class_file.h"
#include "slotcode/probing.h"
#include "slotcode/slot_code.h"

namespace cortado {

struct MethodSignature {
  Symbol descriptor;
  AccessFlags flags;
  uint32_t mirror_cell = 0;  // What a static synchronized method locks.
  Probing probing{};
};

// The bytecode must be verified or trusted. Null if the result would be too large.
SlotCode* translate(const MethodSignature& method, const Code& bytecode, const ConstantPool& pool,
                    Arena& arena);

// For a method whose whole body is one instruction on its parameters, such as a native method. That
// instruction takes its form, link, detail and cache from `operation`. If the method is probed and has
// `bytecode`, that must be a lone `return`.
SlotCode* translate_single(const MethodSignature& method, const Instruction& operation, const Code* bytecode,
                           Arena& arena);

}  // namespace cortado
