#include "jit/template/note_taking.h"

#include "classfile/bytecode_reader.h"
#include "object/method_area.h"

namespace cortado {
namespace {

bool is_at_invoke(const ScopeFlow& flow) {
  const MethodInfo* info = flow.method().info;
  return info != nullptr && info->code != nullptr &&
         is_invoke(Bytecode(info->code->bytes, flow.code().origins[flow.index()].bci).opcode());
}

// Only linking gives these operations a method. The translator's own moves at a call have no link,
// and that of a probe, which follows the intrinsics in ops.def, is no method.
bool is_linked_intrinsic(const Operation& operation) {
  const Op op = operation.op();
  const bool is_intrinsic = op >= Op::kKeepAlive && op < Op::kCountBytecode;
  return (is_intrinsic || op == Op::kMove || op == Op::kFromLong) && operation.instruction.link != 0;
}

const Method* callee_of(const Operation& call) {
  if (call.op() == Op::kCallInterface) return call.linked<InterfaceSelector>().method;
  return from_low_address<Method>(call.instruction.link);
}

}  // namespace

void note_instruction(CompilationNotes& notes, const ScopeFlow& flow, const Operation& operation) {
  notes.instructions.push_back({flow.id(), flow.index(), operation.instruction});
  if (!is_at_invoke(flow)) return;
  const auto note = [&](const Method* callee, Inlining reason) {
    notes.calls.push_back({flow.id(), flow.index(), callee, Dispatch::kDirect, {reason}});
  };
  if (operation.op() == Op::kUnlinked) note(nullptr, Inlining::kCallNeverRan);
  if (operation.op() == Op::kCallLeaf) note(callee_of(operation), Inlining::kLeaf);
  if (is_linked_intrinsic(operation)) note(callee_of(operation), Inlining::kIntrinsic);
}

void note_call(CompilationNotes& notes, const ScopeFlow& flow, const Operation& call, Dispatch dispatch,
               InliningVerdict verdict) {
  const uint32_t cached_class = notes.instructions.back().instruction.detail;
  notes.instructions.push_back({flow.id(), flow.index(), call.instruction});
  // A native method's slot code is its own invocation, which is no call to decide on.
  if (call.op() == Op::kCallNative && flow.method().flags.is_native()) return;
  notes.calls.push_back(
      {flow.id(), flow.index(), callee_of(call), dispatch, verdict,
       dispatch == Dispatch::kClassGuard ? from_low_address<Class>(cached_class) : nullptr});
}

}  // namespace cortado
