// The symbolic references of the constant pool. The order of steps decides which error a program sees.
#include "runtime/linking/resolution.h"

#include "runtime/heap/strings.h"
#include "runtime/invoke/dynamic_linking.h"
#include "runtime/linking/access.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/linking/resolution_cache.h"
#include "runtime/loading/loader_constraints.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/loading/package_access.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

// JVMS 5.4.3.1.
Result<Class*> find_class(Thread& thread, Class& owner, CpIndex index) {
  Class* cls = TRY(load_class_for(thread, owner, owner.file->pool.class_name(index)));
  TRY(check_class_access(thread, owner, *cls));
  return cls;
}

// JVMS 5.4.3.2.
Result<Field*> find_field(Thread& thread, Class& owner, CpIndex index) {
  const MemberRef ref = owner.file->pool.member_ref(index);
  Class* referenced = TRY(resolve_class(thread, owner, ref.holder));
  Field* field = lookup_field(*referenced, ref.name, ref.descriptor);
  if (field == nullptr) return raise(thread, Throwable::kNoSuchFieldError, ref.name.view());
  TRY(check_field_access(thread, owner, *referenced, *field));
  TRY(add_loader_constraints(thread, owner, *field));
  return field;
}

Method* lookup_referenced_method(Class& referenced, const MemberRef& ref) {
  if (referenced.is_interface()) return lookup_interface_method(referenced, ref.name, ref.descriptor);
  if (Method* method = lookup_method(referenced, ref.name, ref.descriptor)) return method;
  return lookup_signature_polymorphic(referenced, ref.name);
}

// JVMS 5.4.3.3 and 5.4.3.4.
Result<Method*> find_method(Thread& thread, Class& owner, CpIndex index) {
  const MemberRef ref = owner.file->pool.member_ref(index);
  Class& referenced = *TRY(resolve_class(thread, owner, ref.holder));
  const bool expects_interface = owner.file->pool.has(index, CpTag::kInterfaceMethodref);
  if (referenced.is_interface() != expects_interface) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError, "Found {} {}, but {} was expected",
                  expects_interface ? "class" : "interface", external_name(referenced),
                  expects_interface ? "interface" : "class");
  }
  Method* method = lookup_referenced_method(referenced, ref);
  if (method == nullptr) {
    return raisef(thread, Throwable::kNoSuchMethodError, "'{}'",
                  describe_method(referenced, ref.name, ref.descriptor));
  }
  TRY(check_method_access(thread, owner, referenced, *method));
  TRY(add_loader_constraints(thread, owner, *method));
  return method;
}

Result<Ref<Object>> make_object_constant(Thread& thread, Class& owner, CpIndex index) {
  const ConstantPool& pool = owner.file->pool;
  switch (pool.tag(index)) {
    case CpTag::kString: return intern_string(thread, pool.string(index));
    case CpTag::kMethodType: return make_method_type(thread, owner, pool.method_type(index));
    case CpTag::kMethodHandle: return make_method_handle_constant(thread, owner, index);
    default: UNREACHABLE();
  }
}

Result<Constant> resolve_object_constant(Thread& thread, Class& owner, CpIndex index) {
  HeapRef* cell = TRY(resolve_once<HeapRef>(thread, owner, PoolSlot(owner, index), [&]() -> Result<HeapRef*> {
    return owner.group->new_root(TRY(make_object_constant(thread, owner, index)));
  }));
  return Constant{cell, {}};
}

// JVMS 5.4.3.6. A constant that is its own argument ends in StackOverflowError.
Result<Constant*> compute_dynamic_constant(Thread& thread, Class& owner, CpIndex index) {
  TRY(thread.check_stack());
  const BasicType type = basic_type_of(owner.file->pool.dynamic(index).descriptor.c_str()[0]);
  const Value value = TRY(make_dynamic_constant(thread, owner, index));
  const Constant constant =
      is_primitive(type) ? Constant{nullptr, value} : Constant{owner.group->new_root(value.as_ref()), {}};
  return owner.group->arena().make<Constant>(constant);
}

}  // namespace

Result<Class*> resolve_class(Thread& thread, Class& owner, CpIndex index) {
  return resolve_once<Class>(thread, owner, PoolSlot(owner, index),
                             [&] { return find_class(thread, owner, index); });
}

Result<Field*> resolve_field(Thread& thread, Class& owner, CpIndex index) {
  return resolve_once<Field>(thread, owner, PoolSlot(owner, index),
                             [&] { return find_field(thread, owner, index); });
}

Result<Method*> resolve_method(Thread& thread, Class& owner, CpIndex index) {
  return resolve_once<Method>(thread, owner, PoolSlot(owner, index),
                              [&] { return find_method(thread, owner, index); });
}

Class* resolved_class(Class& owner, CpIndex index) {
  return PoolSlot(owner, index).outcome().result<Class>();
}

Result<Constant> resolve_constant(Thread& thread, Class& owner, CpIndex index) {
  const ConstantPool& pool = owner.file->pool;
  switch (pool.tag(index)) {
    case CpTag::kInteger:
    case CpTag::kFloat:
    case CpTag::kLong:
    case CpTag::kDouble: return Constant{nullptr, Value::from_bits(pool.number_bits(index))};
    case CpTag::kClass: return Constant{TRY(resolve_class(thread, owner, index))->mirror_cell, {}};
    case CpTag::kDynamic:
      return *TRY(resolve_once<Constant>(thread, owner, PoolSlot(owner, index),
                                         [&] { return compute_dynamic_constant(thread, owner, index); }));
    default: return resolve_object_constant(thread, owner, index);
  }
}

}  // namespace cortado
