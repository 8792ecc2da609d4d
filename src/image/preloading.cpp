#include "image/preloading.h"

#include <algorithm>

#include "classfile/bytecode_reader.h"
#include "image/jdk_classes.h"
#include "interp/interpreter.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/preparation.h"
#include "runtime/execution/site_linking.h"
#include "runtime/leaves/leaves.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/linking/resolution.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/threads/thread.h"
#include "support/symbols.h"

namespace cortado {
namespace {

using SiteAction = Result<void> (*)(Thread& thread, const Activation& site, const Bytecode& bytecode,
                                    Class* receiver);

// Classes that the library generates into its own packages are listed too, but not found.
Result<void> for_each_class(Thread& thread, const ImageList& list,
                            FunctionRef<Result<void>(Class&, const ListedClass&)> action) {
  for (const ListedClass& listed : list.classes) {
    if (Class* cls = TRY(load_jdk_class(thread, Symbol::intern(listed.name)))) TRY(action(*cls, listed));
  }
  return {};
}

Method* find_listed(const Class& cls, const ListedMethod& listed) {
  return cls.linkage->methods.find(Symbol::intern(listed.name), Symbol::intern(listed.descriptor));
}

Result<void> for_each_used_site(Thread& thread, const Class& cls, const ListedClass& listed,
                                SiteAction action) {
  for (const ListedMethod& used : listed.methods) {
    Method* method = find_listed(cls, used);
    const SlotCode* code = method != nullptr ? prepare(*method) : nullptr;
    if (code == nullptr || method->flags.is_native()) continue;
    for (uint32_t index = 0; index < code->size(); ++index) {
      if (code->instructions[index].form.op > Op::kUnlinkedCast ||
          std::ranges::binary_search(used.idle_sites, index))
        continue;
      const HandleScope scope(thread);
      const auto met = std::ranges::find(used.receivers, index, [](const auto& each) { return each.first; });
      Class* receiver =
          met != used.receivers.end() ? TRY(load_jdk_class(thread, Symbol::intern(met->second))) : nullptr;
      TRY(action(thread, {method, index, 0}, Bytecode(method->info->code->bytes, code->origins[index].bci),
                 receiver));
    }
  }
  return {};
}

bool is_call(Opcode opcode) { return opcode >= Opcode::k_invokevirtual && opcode <= Opcode::k_invokedynamic; }

Result<CallTarget> target_of(Thread& thread, const Activation& site, const Bytecode& call) {
  return link_call(thread, *site.method, call.opcode(), call.pool_index(), call.bci());
}

Result<void> resolve_call(Thread& thread, const Activation& site, const Bytecode& bytecode,
                          Class* /*receiver*/) {
  if (is_call(bytecode.opcode())) TRY(target_of(thread, site, bytecode));
  return {};
}

// A site stays unlinked if it would initialise a class, or if it needs a receiver and none is listed.
Result<bool> can_link_now(Thread& thread, const Activation& site, const Bytecode& bytecode,
                          const Class* receiver) {
  Class& owner = *site.method->holder;
  switch (bytecode.opcode()) {
    case Opcode::k_ldc:
    case Opcode::k_ldc_w:
    case Opcode::k_ldc2_w: {
      const CpTag tag = owner.file->pool.tag(bytecode.pool_index());
      return tag == CpTag::kString || tag == CpTag::kClass;
    }
    case Opcode::k_getstatic:
    case Opcode::k_putstatic:
      return TRY(resolve_field(thread, owner, bytecode.pool_index()))->holder->is_initialized();
    case Opcode::k_new: return TRY(resolve_class(thread, owner, bytecode.pool_index()))->is_initialized();
    default: break;
  }
  if (!is_call(bytecode.opcode())) return true;
  const CallTarget target = TRY(target_of(thread, site, bytecode));
  if (target.kind != CallTarget::Kind::kDirect) return receiver != nullptr;
  // A leaf's address would have to be relocated at every start.
  if (leaf_for(*target.method) != nullptr) return false;
  return !target.method->flags.is_static() || target.method->holder->is_initialized();
}

Result<void> link_site(Thread& thread, const Activation& site, const Bytecode& bytecode, Class* receiver) {
  if (TRY(can_link_now(thread, site, bytecode, receiver)))
    TRY(link_instruction(thread, site, [&] { return receiver; }));
  return {};
}

bool initializes_without_code(const Class& cls) {
  if (cls.is_initialized()) return true;
  const auto is_harmless = [](const Class* interface) {
    const bool is_initialized_too =
        interface->linkage->declares_default_methods || interface->linkage->inherits_default_methods;
    return !is_initialized_too || initializes_without_code(*interface);
  };
  return cls.find_method(sym::clinit) == nullptr && initializes_without_code(*cls.super) &&
         std::ranges::all_of(cls.interfaces, is_harmless);
}

}  // namespace

Result<void> preload(Thread& thread, const ImageList& list) {
  return for_each_class(thread, list, [&](Class& cls, const ListedClass& listed) -> Result<void> {
    if (listed.is_linked) TRY(link_class(thread, cls));
    return for_each_used_site(thread, cls, listed, resolve_call);
  });
}

Result<void> prelink(Thread& thread, const ImageList& list) {
  TRY(for_each_class(thread, list, [&](Class& cls, const ListedClass& listed) -> Result<void> {
    return listed.is_linked && initializes_without_code(cls) ? initialize(thread, cls) : Result<void>();
  }));
  // A call of a getter links only after the getter's own field has.
  for (int pass = 0; pass < 2; ++pass) {
    TRY(for_each_class(thread, list, [&](Class& cls, const ListedClass& listed) {
      return for_each_used_site(thread, cls, listed, link_site);
    }));
  }
  return {};
}

void renew_handlers(const Method& method) {
  if (SlotCode* code = method.slot_code) engines.interpreter->set_handlers(*code, 0, code->size());
}

Result<void> generate_handlers(Thread& thread, const ImageList& list) {
  TRY(for_each_class(thread, list, [](const Class& cls, const ListedClass& listed) -> Result<void> {
    for (const ListedMethod& used : listed.methods) {
      if (const Method* method = find_listed(cls, used)) renew_handlers(*method);
    }
    return {};
  }));
  for (const Run& run : list.handlers) generate_handler(run);
  return {};
}

}  // namespace cortado
