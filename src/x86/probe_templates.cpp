// Counting and stepping; see slotcode/probing.h.

#include "classfile/opcodes.h"
#include "x86/template_parts.h"

namespace cortado {

// The table is the thread's own, so the increment needs no lock.
void emit_count_bytecode(Emitter& as, Operands& op) {
  as.move(x86::ecx, op.link());
  as.mov(x86::rax, THREAD_MEMBER(last_pair_row));
  as.inc(x86::qword_ptr(x86::rax, x86::rcx, 3));
  as.imul(x86::ecx, x86::ecx, kOpcodeCount * sizeof(uint64_t));
  as.add(x86::rcx, THREAD_MEMBER(pair_counts));
  as.mov(THREAD_MEMBER(last_pair_row), x86::rcx);
}

void emit_count_call(Emitter& as, Operands& op) {
  emit_load_pointer(as, op, x86::rax);
  as.lock().inc(x86::qword_ptr(x86::rax));
}

void emit_step(Emitter& as, Operands& op) {
  const Label done = as.newLabel();
  as.jmp(op.slow_path(VmCall::kStep, {}, {}, done));
  as.bind(done);
}

}  // namespace cortado
