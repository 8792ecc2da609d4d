#include "tests/fuzz/warm_up.h"

#include <vector>

#include "classfile/bytecode_reader.h"
#include "object/loader_data.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/preparation.h"
#include "runtime/execution/site_linking.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/resolution.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

// Between them they implement the library's commonest interfaces.
constinit KnownClass common_receivers[] = {KnownClass("java/lang/String"), KnownClass("java/util/ArrayList"),
                                           KnownClass("java/util/HashMap"), KnownClass("java/lang/Thread"),
                                           KnownClass("java/util/ArrayList$Itr")};

void skip_initializers(Class& cls) {
  if (cls.loader->is_boot()) return;
  cls.state = ClassState::kInitialized;
  if (cls.super != nullptr) skip_initializers(*cls.super);
  for (Class* interface : cls.interfaces) skip_initializers(*interface);
}

// Null if none is at hand.
Class* receiver_for(Class& named, Class& caller) {
  const auto fits = [&](const Class* cls) {
    return cls != nullptr && cls->is_initialized() && !cls->flags.has_any(kAccAbstract | kAccInterface) &&
           cls->is_subtype_of(named);
  };
  for (Class* cls : {&named, &caller}) {
    if (fits(cls)) return cls;
  }
  for (KnownClass& common : common_receivers) {
    if (fits(common.if_loaded())) return common.if_loaded();
  }
  return nullptr;
}

Result<void> link_site(Thread& thread, const Activation& site) {
  Class& holder = *site.method->holder;
  const ConstantPool& pool = holder.file->pool;
  const Bytecode bytecode(site.method->info->code->bytes, site.origin().bci);
  const CpIndex index = bytecode.opcode() == Opcode::k_newarray ? kNoCpIndex : bytecode.pool_index();
  const CpTag tag = pool.tag(index);
  if (tag == CpTag::kDynamic || tag == CpTag::kInvokeDynamic) return {};
  const bool is_member = tag >= CpTag::kFieldref && tag <= CpTag::kInterfaceMethodref;
  Class* named = nullptr;
  if (is_member || tag == CpTag::kClass) {
    named = TRY(resolve_class(thread, holder, is_member ? pool.first_item(index) : index));
    if (!named->is_array()) {
      TRY(link_class(thread, *named));
      skip_initializers(*named);
    }
  }
  TRY(link_instruction(thread, site, [&] { return receiver_for(*named, holder); }));
  return {};
}

bool is_cached(Op op) { return op == Op::kCachedVirtual || op == Op::kCachedInterface; }

void link_sites(Thread& thread, Method& method, bool is_worn) {
  SlotCode* code = method.info != nullptr && method.info->code != nullptr ? prepare(method) : nullptr;
  for (uint32_t index = 0; code != nullptr && index < code->size(); ++index) {
    Instruction& instruction = code->instructions[index];
    const Op op = instruction.form.op;
    if (op == Op::kCatch && is_worn) instruction.detail = 1;
    if (op != Op::kUnlinked && op != Op::kUnlinkedCast && !(is_cached(op) && is_worn)) continue;
    const HandleScope scope(thread);
    if (!link_site(thread, {&method, index, 0}).ok()) thread.take_exception();
  }
}

void link_callees(Thread& thread, const Method& caller, bool is_worn) {
  if (caller.slot_code == nullptr) return;
  for (const Instruction& call : caller.slot_code.load()->instructions) {
    if (call.form.op != Op::kCallDirect && !is_cached(call.form.op)) continue;
    Method& callee = *from_low_address<Method>(is_cached(call.form.op) ? call.cache : call.link);
    if (callee.holder->loader == caller.holder->loader && callee.slot_code == nullptr)
      link_sites(thread, callee, is_worn);
  }
}

}  // namespace

void warm_up(Thread& thread, Class& cls, bool is_worn) {
  skip_initializers(cls);
  for (Method& method : cls.methods) link_sites(thread, method, is_worn);
  for (const Method& method : cls.methods) link_callees(thread, method, is_worn);
  // A call to an accessor links only after the accessor has.
  for (Method& method : cls.methods) link_sites(thread, method, is_worn);
}

}  // namespace cortado
