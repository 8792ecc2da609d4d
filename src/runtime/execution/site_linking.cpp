#include "runtime/execution/site_linking.h"

#include <vector>
#include "classfile/bytecode_reader.h"
#include "runtime/execution/execution.h"
#include "runtime/execution/frame.h"
#include "runtime/execution/intrinsics.h"
#include "runtime/execution/probed_methods.h"
#include "runtime/leaves/leaves.h"
#include "runtime/linking/dispatch.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/resolution.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/event_counter.h"
#include "support/flags.h"
#include "support/futex_lock.h"
#include "support/image_memory.h"
#include "support/symbols.h"

namespace cortado {
namespace {

EventCounter inline_cache_misses{"inline_cache_misses",
                                 "Call sites that met a second class and gave up their cache"};

NativeLinker* native_linker = nullptr;
constinit FutexLock rewrite_lock;

// A call that has cached a receiver class which may be unloaded before the caller.
struct WeakCache {
  const Method* caller;
  uint32_t index;
};

// Guarded by rewrite_lock.
SAVED_IN_IMAGE Lasting<std::vector<WeakCache>> weak_caches;

bool is_cached(Op op) { return op == Op::kCachedVirtual || op == Op::kCachedInterface; }

const ClassGroup& cached_group(const Instruction& call) {
  return *from_low_address<Class>(call.detail)->group;
}

void stop_caching(Form& form) {
  form.op = form.op == Op::kCachedVirtual ? Op::kCallVirtual : Op::kCallInterface;
  form.flags &= ~Form::kAccessor;
}

bool is_accessor(const Method& method) {
  constexpr size_t kLength = 5;  // aload_0, getfield, return.
  if (!flags().UseFastAccessorMethods || method.argument_count != 1 || method.info == nullptr) return false;
  const Code* code = method.info->code;
  if (code == nullptr || code->bytes.size() != kLength || method.flags.has_any(kAccStatic | kAccSynchronized))
    return false;
  const Bytecode access(code->bytes, Bci{1});
  if (Bytecode(code->bytes, Bci{0}).opcode() != Opcode::k_aload_0 || access.opcode() != Opcode::k_getfield)
    return false;
  const Symbol field_type = method.holder->file->pool.member_ref(access.pool_index()).descriptor;
  return is_return(Bytecode(code->bytes, access.next_bci()).opcode()) &&
         basic_type_of(field_type.c_str()[0]) == method.return_type && !is_probed(method);
}

// Works out what a copy of the instruction should be.
class SiteLinker {
 public:
  SiteLinker(Thread& thread, const Activation& activation, ReceiverClass receiver_class,
             const Instruction& site)
      : thread_(thread),
        caller_(*activation.method),
        bci_(activation.origin().bci),
        receiver_class_(receiver_class),
        linked_(site) {}

  Result<void> run() {
    const Op op = linked_.form.op;
    if (is_cached(op)) {
      stop_caching(linked_.form);
      return {};
    }
    if (op == Op::kCallLeaf) {
      is_final_ = false;
      return become(Op::kCallDirect, linked_.link);
    }
    if (caller_.flags.is_native()) return link_native(caller_);

    const Bytecode bytecode(caller_.info->code->bytes, bci_);
    switch (bytecode.opcode()) {
      case Opcode::k_ldc:
      case Opcode::k_ldc_w:
      case Opcode::k_ldc2_w: return link_constant(bytecode.pool_index());
      case Opcode::k_getstatic:
      case Opcode::k_putstatic:
      case Opcode::k_getfield:
      case Opcode::k_putfield: return link_field(bytecode);
      case Opcode::k_new: return link_new(*TRY(named_class(bytecode)));
      case Opcode::k_newarray: return link_new_array(primitive_array_class(bytecode.element_type()));
      case Opcode::k_anewarray:
        return link_new_array(*TRY(array_class_of(thread_, *TRY(named_class(bytecode)))));
      case Opcode::k_multianewarray:
        return become(Op::kNewMultiArray, low_address(TRY(named_class(bytecode))));
      case Opcode::k_checkcast:
        specialize_type_check(linked_, Op::kCheckCast, *TRY(named_class(bytecode)));
        return {};
      case Opcode::k_instanceof:
        specialize_type_check(linked_, Op::kInstanceOf, *TRY(named_class(bytecode)));
        return {};
      default: return link_invoke(bytecode);
    }
  }

  const Instruction& linked() const { return linked_; }
  // False if the instruction is to run this way only once. For example, while this thread initialises a
  // class, others must still wait at the site.
  bool is_final() const { return is_final_; }

 private:
  Result<Class*> named_class(const Bytecode& bytecode) {
    return resolve_class(thread_, *caller_.holder, bytecode.pool_index());
  }

  Result<void> become(Op op, uint32_t link) {
    linked_.form.op = op;
    linked_.link = static_cast<int32_t>(link);
    return {};
  }

  Result<void> require_initialized(Class& cls) {
    TRY(initialize(thread_, cls));
    // No other thread ever runs the initialiser itself.
    is_final_ = cls.is_initialized() || (caller_.holder == &cls && caller_.name == sym::clinit);
    return {};
  }

  Result<void> link_constant(CpIndex index) {
    const Constant constant = TRY(resolve_constant(thread_, *caller_.holder, index));
    if (constant.cell != nullptr) return become(Op::kLoadRoot, low_address(constant.cell));
    linked_.form.flags |= Form::kConstant;
    linked_.set_constant(constant.primitive.bits());
    return become(Op::kMove, 0);
  }

  Result<void> link_field(const Bytecode& bytecode) {
    constexpr Op kOps[] = {Op::kGetStatic, Op::kPutStatic, Op::kGetField, Op::kPutField};
    const Op op = kOps[static_cast<int>(bytecode.opcode()) - static_cast<int>(Opcode::k_getstatic)];
    Field& field = *TRY(link_field_access(thread_, caller_, bytecode.opcode(), bytecode.pool_index()));
    if (field.flags.is_static()) {
      TRY(require_initialized(*field.holder));
      linked_.cache = low_address(field.holder->mirror_cell);
    }
    if (!linked_.form.has(Form::kConstant)) linked_.detail = low_address(&field);
    if (field.flags.is_volatile()) linked_.form.flags |= Form::kVolatile;
    if (is_accessor(caller_))
      caller_.accessor_offset.store(static_cast<int32_t>(field.offset), std::memory_order_relaxed);
    return become(op, static_cast<uint32_t>(field.offset));
  }

  Result<void> link_new(Class& cls) {
    if (cls.flags.has_any(kAccAbstract | kAccInterface)) {
      return raise(thread_, Throwable::kInstantiationError, external_name(cls));
    }
    TRY(require_initialized(cls));
    specialize_new(linked_, cls);
    return {};
  }

  Result<void> link_new_array(Class& array_class) {
    linked_.form.type = array_class.component->primitive_type;
    return become(Op::kNewArray, low_address(&array_class));
  }

  Result<void> link_native(Method& method) {
    if (method.native_invoker.load(std::memory_order_acquire) == nullptr)
      TRY(native_linker->link(thread_, method));
    return become(Op::kCallNative, low_address(&method));
  }

  Result<void> link_invoke(const Bytecode& bytecode) {
    const CallTarget target =
        TRY(link_call(thread_, caller_, bytecode.opcode(), bytecode.pool_index(), bytecode.bci()));
    Method& method = *target.method;
    if (target.appendix != nullptr) {
      linked_.detail = low_address(target.appendix);
      return become(Op::kCallWithAppendix, low_address(&method));
    }
    if (target.kind != CallTarget::Kind::kDirect) return link_dispatch(target);
    if (bytecode.opcode() == Opcode::k_invokestatic) TRY(require_initialized(*method.holder));
    if (!is_final_ || is_probed(method)) return become(Op::kCallDirect, low_address(&method));

    if (const std::optional<Instruction> intrinsic = intrinsic_for(method)) {
      linked_.form.type = intrinsic->form.type;
      linked_.form.flags |= intrinsic->form.flags;
      linked_.set_constant(intrinsic->constant());
      return become(intrinsic->form.op, low_address(&method));
    }
    if (specialize_leaf_call(linked_, method)) return {};
    note_accessor(method);
    if (method.flags.is_native() && !method.flags.is_synchronized()) {
      // Binding may throw, and then the stack trace needs the method's own frame. It is bound after that.
      is_final_ = method.native_invoker.load(std::memory_order_acquire) != nullptr;
      if (is_final_) return become(Op::kCallNative, low_address(&method));
    }
    return become(Op::kCallDirect, low_address(&method));
  }

  Result<void> link_dispatch(const CallTarget& target) {
    Class* receiver = receiver_class_();
    if (receiver == nullptr) return raise(thread_, Throwable::kNullPointerException);
    Class& cls = *receiver;
    const bool is_virtual = target.kind == CallTarget::Kind::kVirtual;
    const uint32_t link = is_virtual ? low_address(target.method) : low_address(target.selector);
    const Method& selected = is_virtual ? *cls.vtable()[target.method->vtable_index]
                                        : *TRY(select_interface_method(thread_, cls, *target.selector));
    if (flags().UseInlineCaches) note_accessor(selected);
    if (!flags().UseInlineCaches || !is_final_)
      return become(is_virtual ? Op::kCallVirtual : Op::kCallInterface, link);
    linked_.detail = low_address(&cls);
    linked_.cache = low_address(&selected);
    return become(is_virtual ? Op::kCachedVirtual : Op::kCachedInterface, link);
  }

  // An accessor must run once, to link its own field.
  void note_accessor(const Method& callee) {
    if (!is_accessor(callee)) return;
    is_final_ = callee.accessor_offset.load(std::memory_order_relaxed) != 0;
    if (!is_final_) return;
    linked_.form.flags |= Form::kAccessor;
    linked_.form.type = callee.return_type;
  }

  Thread& thread_;
  Method& caller_;
  Bci bci_;
  ReceiverClass receiver_class_;
  Instruction linked_;
  bool is_final_ = true;
};

bool needs_linking(Op op) {
  return op == Op::kUnlinked || op == Op::kUnlinkedCast || is_cached(op) || op == Op::kCallLeaf;
}

}  // namespace

void set_native_linker(NativeLinker& linker) { native_linker = &linker; }

void specialize_type_check(Instruction& instruction, Op op, const Class& cls) {
  instruction.form.op = op;
  instruction.link = static_cast<int32_t>(low_address(&cls));
  if (cls.display_index == Class::kNotInDisplay) {
    instruction.form.flags |= Form::kSecondary;
  } else {
    instruction.detail = cls.display_offset();
  }
}

bool specialize_leaf_call(Instruction& instruction, const Method& method) {
  const LeafFunction leaf = leaf_for(method);
  // The counter walks the stack at each allocation, which it could not do from a leaf.
  if (leaf == nullptr || method_counter != nullptr || is_probed(method)) return false;
  instruction.form.op = Op::kCallLeaf;
  instruction.link = static_cast<int32_t>(low_address(&method));
  instruction.set_constant(reinterpret_cast<uintptr_t>(leaf));
  return true;
}

void specialize_new(Instruction& instruction, const Class& cls) {
  instruction.form.op = Op::kNew;
  instruction.link = static_cast<int32_t>(low_address(&cls));
  instruction.detail = cls.instance_size;
}

Result<CodeAddress> link_current_instruction(Thread& thread) {
  const Frame frame(thread.anchor);
  const Activation activation = frame.innermost();
  return link_instruction(thread, activation, [&]() -> Class* {
    const Object* receiver = Value::from_bits(frame.slot(activation.instruction().input(0))).as_ref().get();
    return receiver != nullptr ? receiver->cls() : nullptr;
  });
}

Result<CodeAddress> link_instruction(Thread& thread, const Activation& activation,
                                     ReceiverClass receiver_class) {
  Instruction& site = activation.instruction();
  Instruction seen;
  {
    const FutexLock::Guard guard(rewrite_lock);
    seen = site;
  }
  if (!needs_linking(seen.form.op)) return seen.handler;

  const HandleScope scope(thread);
  SiteLinker linker(thread, activation, receiver_class, seen);
  TRY(linker.run());
  const Instruction& linked = linker.linked();
  const CodeAddress handler = engines.interpreter->handler_for(linked.form);

  const FutexLock::Guard guard(rewrite_lock);
  if (site.form.op != seen.form.op) return site.handler;
  if (is_cached(seen.form.op)) inline_cache_misses.add();
  site.link = linked.link;
  site.set_constant(linked.constant());
  if (linker.is_final()) {
    std::atomic_ref(site.form).store(linked.form, std::memory_order_release);
    engines.interpreter->set_handlers(activation.code(), activation.index, activation.index + 1);
    if (is_cached(linked.form.op) && activation.method->holder->group->may_outlive(cached_group(linked)))
      weak_caches->push_back({activation.method, activation.index});
  }
  return handler;
}

void forget_slot_code(Method& method) {
  const FutexLock::Guard guard(rewrite_lock);
  std::erase_if(*weak_caches, [&](const WeakCache& cache) { return cache.caller == &method; });
  method.slot_code = nullptr;
  method.entry = first_call_entry;
}

void forget_unreached_receivers() {
  std::erase_if(*weak_caches, [](const WeakCache& cache) {
    SlotCode& code = *cache.caller->slot_code;
    Instruction& call = code.instructions[cache.index];
    if (!cache.caller->holder->group->is_reached) return true;
    if (cached_group(call).is_reached) return false;
    if (is_cached(call.form.op)) stop_caching(call.form);
    call.set_constant(0);  // A thread may have stopped in the old handler, before its comparison.
    engines.interpreter->set_handlers(code, cache.index, cache.index + 1);
    return true;
  });
}

}  // namespace cortado
