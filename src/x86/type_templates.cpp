// Subtype checks: one load from the class's display, or a probe of its lookup cache.

#include "object/class.h"
#include "object/method_area.h"
#include "runtime/execution/engines.h"
#include "x86/template_parts.h"

namespace cortado {
namespace {

// Loads into rdx the entry that lies `step` after the key's own in the table in rcx, and compares its key.
void emit_probe(Emitter& as, const Operand& key, uint32_t step) {
  const uint32_t distance = step * sizeof(uint64_t);
  if (key.isImm()) {
    as.mov(x86::edx, LookupCache::hash(key.as<Imm>().valueAs<uint32_t>()) + distance);
  } else {
    as.imul(x86::edx, key.as<Mem>(), static_cast<int32_t>(LookupCache::kHashMultiplier));
    as.shr(x86::edx, LookupCache::kHashShift);
    if (step != 0) as.add(x86::edx, distance);
  }
  as.and_(x86::edx, x86::dword_ptr(x86::rcx, LookupCache::kMaskOffset));
  as.mov(x86::rdx, x86::qword_ptr(x86::rcx, x86::rdx, 0, LookupCache::kEntriesOffset));
  as.compare(x86::edx, key);
}

// `display_offset` is none for a secondary type.
void emit_test(Emitter& as, const Gp& object, const Operand& cls, const Operand& display_offset) {
  as.load_class(x86::eax, object);
  if (display_offset.isNone()) {
    const Label answered = as.newLabel();
    emit_lookup(as, cls, as.cold([=, &as] {
      as.move(x86::ecx, cls);
      as.call_stub(engines.stubs.find_secondary);
      as.jmp(answered);
    }));
    as.bind(answered);
    as.cmp(x86::edx, 1);
  } else if (cls.isImm()) {
    as.compare(x86::dword_ptr(x86::rax, display_offset.as<Imm>().valueAs<int32_t>()), cls);
  } else {
    as.move(x86::ecx, display_offset);
    as.mov(x86::eax, x86::dword_ptr(x86::rax, x86::rcx));
    as.compare(x86::eax, cls);
  }
}

void emit_linked_test(Emitter& as, Operands& op, const Gp& object) {
  emit_test(as, object, op.link(), op.form().has(Form::kSecondary) ? Operand() : op.detail());
}

// Gives 1 if the object is not null and `test` sets the zero flag, and otherwise 0.
template <typename Test>
void emit_boolean_test(Emitter& as, Operands& op, uint32_t i, Test test) {
  const Gp object = op.use(i);
  const Label tested = as.newLabel();
  if (!op.is_non_null(i)) {
    as.cmp(object.r32(), 1);
    as.jb(tested);
  }
  test(object);
  as.bind(tested);
  as.sete(x86::al);
  as.movzx(op.define().r32(), x86::al);
}

}  // namespace

void emit_lookup(Emitter& as, const Operand& key, const Label& miss) {
  const Label found = as.newLabel();
  as.mov(x86::ecx, LOW_MEMBER(x86::rax, Class, lookup_cache));
  emit_probe(as, key, 0);
  // Two keys may share their first entry in a table of any size, and a call would double the cost.
  as.jne(as.cold([=, &as] {
    emit_probe(as, key, 1);
    as.je(found);
    as.jmp(miss);
  }));
  as.bind(found);
  as.shr(x86::rdx, 32);
}

void emit_instance_test(Emitter& as, const Gp& object, const Class& cls) {
  const bool is_secondary = cls.display_index == Class::kNotInDisplay;
  emit_test(as, object, Imm(low_address(&cls)), is_secondary ? Operand() : Imm(cls.display_offset()));
}

void emit_subtype_test(Emitter& as) {
  const Label done = as.newLabel();
  as.movzx(x86::edx, MEMBER(x86::rcx, Class, display_index));
  as.cmp(x86::edx, Class::kNotInDisplay);
  as.je(as.cold([=, &as] {
    as.call_stub(engines.stubs.find_secondary);
    as.cmp(x86::edx, 1);
    as.jmp(done);
  }));
  as.cmp(x86::ecx, x86::dword_ptr(x86::rax, x86::rdx, 3, offsetof(Class, display)));
  as.bind(done);
}

void emit_unlinked_cast(Emitter& as, Operands& op) {
  const Gp object = op.use(0);
  as.test(object.r32(), object.r32());
  as.jnz(op.relink());
  // Null casts to null, and is an instance of nothing.
  op.define_from(0);
}

void emit_check_cast(Emitter& as, Operands& op) {
  const Gp object = op.use(0);
  const Label passed = as.newLabel();
  if (!op.is_non_null(0)) {
    as.test(object.r32(), object.r32());
    as.short_().jz(passed);
  }
  emit_linked_test(as, op, object);
  as.jnz(op.slow_path(VmCall::kThrowClassCast, object, op.link()));
  as.bind(passed);
  op.define_from(0);
}

void emit_instance_of(Emitter& as, Operands& op) {
  emit_boolean_test(as, op, 0, [&](const Gp& object) { emit_linked_test(as, op, object); });
}

void emit_is_instance(Emitter& as, Operands& op) {
  const Gp mirror = op.use_non_null(0);
  emit_boolean_test(as, op, 1, [&](const Gp& object) {
    as.load_class(x86::eax, object);
    as.mov(x86::ecx, field(mirror, MirrorLayout::kClass, 4));
    emit_subtype_test(as);
  });
}

}  // namespace cortado
