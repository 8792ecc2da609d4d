// Resolving the run-time constant pool (JVMS 5.4.3). Results are remembered, and so are failures.
#pragma once

#include "classfile/opcodes.h"
#include "object/class.h"
#include "support/result.h"

namespace cortado {

class Thread;

Result<Class*> resolve_class(Thread& thread, Class& owner, CpIndex index);
Result<Field*> resolve_field(Thread& thread, Class& owner, CpIndex index);
Result<Method*> resolve_method(Thread& thread, Class& owner, CpIndex index);
// Null if the entry has not been resolved yet. Never collects.
Class* resolved_class(Class& owner, CpIndex index);

// Any entry that ldc can load.
struct Constant {
  HeapRef* cell;  // The root that holds a reference, which may be null; no cell for a primitive.
  Value primitive;
};
Result<Constant> resolve_constant(Thread& thread, Class& owner, CpIndex index);

// The remaining functions resolve for one instruction of `caller` and raise its linking exceptions
// (JVMS 6.5). None initialises a class.
Result<Field*> link_field_access(Thread& thread, Method& caller, Opcode opcode, CpIndex index);

struct CallTarget {
  enum class Kind : uint8_t {
    kDirect,     // `method` runs: static, special, private, final, or the invoker of a dynamic site.
    kVirtual,    // Through method->vtable_index.
    kInterface,  // Through `selector`.
  };
  Kind kind;
  Method* method;
  InterfaceSelector* selector = nullptr;
  HeapRef* appendix = nullptr;  // A root to pass as an extra last argument.
};
// For the five invoke instructions. An invokedynamic is linked once for each `bci`. For a
// signature-polymorphic call the target is an invoker with its appendix, or a handle intrinsic.
Result<CallTarget> link_call(Thread& thread, Method& caller, Opcode opcode, CpIndex index, Bci bci);

}  // namespace cortado
