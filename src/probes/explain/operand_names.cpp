#include "probes/explain/operand_names.h"

#include "object/class.h"
#include "object/method_area.h"
#include "probes/method_names.h"
#include "runtime/execution/engines.h"
#include "support/format.h"
#include "x86/conventions.h"

namespace cortado {
namespace {

std::string thread_member_name(size_t offset) {
#define NAMED(member) {offsetof(ThreadContext, member), #member}
  // In rising order, each up to the next.
  constexpr std::pair<size_t, std::string_view> kMembers[] = {
      NAMED(poll_limit),
      NAMED(stack_limit),
      NAMED(pending_exception),
      NAMED(java_thread),
      NAMED(anchor),
      NAMED(tlab.top),
      NAMED(tlab.end),
      NAMED(tlab.start),
      NAMED(locks.size),
      {offsetof(ThreadContext, locks.floor), "locks.entries"}};
#undef NAMED
  if (offset >= sizeof(ThreadContext)) return "";
  if (offset >= offsetof(ThreadContext, arguments))
    return fmt::format("thread.arguments[{}]", (offset - offsetof(ThreadContext, arguments)) / sizeof(Value));
  std::string_view name;
  for (const auto& [start, member] : kMembers) {
    if (start <= offset) name = member;
  }
  return fmt::format("thread.{}", name);
}

}  // namespace

std::string stub_name(CodeAddress address) {
  constexpr std::string_view kVmCalls[] = {
#define VM_CALL(name, function, outcome) #function,
#include "runtime/execution/vm_calls.def"
#undef VM_CALL
  };
  const Stubs& stubs = engines.stubs;
  for (size_t i = 0; i < kVmCallCount; ++i) {
    if (stubs.vm_calls[i] == address) return fmt::format("vm.{}", kVmCalls[i]);
  }
  if (address == stubs.call_native) return "stub.call_native";
  if (address == stubs.find_selected) return "stub.find_selected";
  if (address == stubs.find_secondary) return "stub.find_secondary";
  return address == stubs.unwind ? "stub.unwind" : "";
}

std::string object_name(HeapRef object) {
  const Class& cls = *decode(object)->cls();
  const Class* mirrored =
      cls.shape == Shape::kMirror ? static_cast<Mirror*>(decode(object))->mirrored() : nullptr;
  return mirrored != nullptr ? display_name(*mirrored) + ".class" : "a constant " + display_name(cls);
}

OperandNames::OperandNames(const CompilationNotes& notes) {
  for (const CompiledInstruction& compiled : notes.instructions) add(compiled);
}

void OperandNames::add(const CompiledInstruction& compiled) {
  const Instruction& instruction = compiled.instruction;
  const auto key = [&](uint64_t number) { return Key{compiled.scope, compiled.index, number}; };
  const auto link = static_cast<uint32_t>(instruction.link);
  const auto add_method = [&](uint32_t address) {
    addresses_[key(address)] = display_name(*from_low_address<Method>(address));
  };
  const auto add_class = [&](uint32_t address) {
    addresses_[key(address)] = "class " + display_name(*from_low_address<Class>(address));
  };
  const Op op = instruction.form.op;
  switch (op) {
    case Op::kGetField:
    case Op::kPutField:
    case Op::kGetStatic:
    case Op::kPutStatic:
      // A store of a constant holds that in place of the Field.
      if (!instruction.form.has(Form::kConstant))
        heap_offsets_[key(link)] = display_name(*from_low_address<Field>(instruction.detail));
      if (op >= Op::kGetStatic) addresses_[key(instruction.cache)] = "the class that has the static field";
      break;
    case Op::kArrayLength:
    case Op::kArrayLoad:
    case Op::kArrayStore:
      heap_offsets_[key(static_cast<uint32_t>(ArrayLayout::kLength))] = "array length";
      break;
    case Op::kNew:
    case Op::kNewArray:
    case Op::kNewMultiArray:
    case Op::kCheckCast:
    case Op::kInstanceOf: add_class(link); break;
    case Op::kCallLeaf:
      addresses_[key(instruction.constant())] = "C++ for " + display_name(*from_low_address<Method>(link));
      break;
    case Op::kCallDirect:
    case Op::kCallNative:
    case Op::kCallWithAppendix: add_method(link); break;
    case Op::kCachedVirtual:
    case Op::kCachedInterface: add_class(instruction.detail); break;
    case Op::kCallInterface:
      addresses_[key(link)] =
          "selector of " + display_name(*from_low_address<InterfaceSelector>(link)->method);
      break;
    default: break;
  }
}

std::string OperandNames::memory_name(const MachineInstruction::Memory& memory,
                                      const CodePosition& position) const {
  const auto has_base = [&](const Gp& base) { return memory.base == static_cast<int>(base.id()); };
  if (has_base(kThreadRegister)) return thread_member_name(static_cast<size_t>(memory.displacement));
  if (has_base(x86::rsp) && !memory.has_index && memory.displacement >= FrameLayout::kSlots)
    return fmt::format("frame slot {}", (memory.displacement - FrameLayout::kSlots) / FrameLayout::kSlotSize);
  const auto& names = has_base(kHeapRegister) ? heap_offsets_ : addresses_;
  const auto found = names.find({position.scope, position.index, memory.displacement});
  if (found != names.end()) return found->second;
  const bool is_class_word = has_base(kHeapRegister) && memory.has_index &&
                             memory.displacement == static_cast<int32_t>(Header::kClassWord);
  return is_class_word ? "object header" : "";
}

std::string OperandNames::describe(const MachineInstruction& instruction,
                                   const CodePosition& position) const {
  if (instruction.immediate) {
    const auto found = addresses_.find({position.scope, position.index, *instruction.immediate});
    if (found != addresses_.end()) return found->second;
  }
  return instruction.memory ? memory_name(*instruction.memory, position) : "";
}

}  // namespace cortado
