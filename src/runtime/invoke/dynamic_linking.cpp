#include "runtime/invoke/dynamic_linking.h"

#include "object/loader_data.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/invoke/handle_intrinsics.h"
#include "runtime/invoke/library.h"
#include "runtime/invoke/member_names.h"
#include "runtime/invoke/member_resolution.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/reflection/boxing.h"
#include "runtime/reflection/java_values.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit KnownMethod link_method_handle_constant{
    known::method_handle_natives, "linkMethodHandleConstant",
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)Ljava/lang/invoke/"
    "MethodHandle;"};
constinit KnownMethod link_dynamic_constant{
    known::method_handle_natives, "linkDynamicConstant",
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;)"
    "Ljava/lang/Object;"};
constinit KnownMethod link_call_site{
    known::method_handle_natives, "linkCallSite",
    "(Ljava/lang/Object;ILjava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;Ljava/lang/Object;"
    "[Ljava/lang/Object;)Ljava/lang/invoke/MemberName;"};
constinit KnownMethod link_method{
    known::method_handle_natives, "linkMethod",
    "(Ljava/lang/Class;ILjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;[Ljava/lang/Object;)"
    "Ljava/lang/invoke/MemberName;"};

// A MethodType for a method descriptor, and a Class for a field descriptor.
Result<Ref<Object>> make_type(Thread& thread, Class& owner, Symbol descriptor) {
  if (descriptor.view().starts_with('(')) return make_method_type(thread, owner, descriptor);
  return Ref<Object>(TRY(resolve_type(thread, owner, descriptor.view()))->mirror());
}

BasicType type_of_number(const ConstantPool& pool, CpIndex index) {
  switch (pool.tag(index)) {
    case CpTag::kInteger: return BasicType::kInt;
    case CpTag::kLong: return BasicType::kLong;
    case CpTag::kFloat: return BasicType::kFloat;
    case CpTag::kDouble: return BasicType::kDouble;
    default: return basic_type_of(pool.dynamic(index).descriptor.view()[0]);
  }
}

Result<Ref<Object>> resolve_boxed(Thread& thread, Class& owner, CpIndex index) {
  const Constant constant = TRY(resolve_constant(thread, owner, index));
  if (constant.cell != nullptr) return Ref<Object>(decode(*constant.cell));
  return box(thread, type_of_number(owner.file->pool, index), constant.primitive);
}

// What both kinds of bootstrap call pass. The handles belong to the caller's scope.
struct BootstrapCall {
  Handle<Object> caller;
  Handle<Object> method;
  Handle<Object> name;
  Handle<Object> type;
  Handle<Object> arguments;
};

// The library takes null for no static arguments, and a lone one without an array around it,
// provided that it cannot be mistaken for one of the other forms.
Result<Ref<Object>> resolve_static_arguments(Thread& thread, Class& owner, CpIndexList indices) {
  if (indices.empty()) return Ref<Object>();
  const Ref<ObjectArray> all = TRY(build_array(thread, known::object, indices.size(), [&](size_t i) {
    return resolve_boxed(thread, owner, indices[i]);
  }));
  const Ref<Object> first = all->at(0);
  return indices.size() == 1 && first && !first->cls()->is_array() ? first : Ref<Object>(all);
}

// JVMS 5.4.3.6. The order of the steps decides which error a program observes.
Result<BootstrapCall> prepare_bootstrap_call(Thread& thread, Class& owner, CpIndex index) {
  const DynamicRef ref = owner.file->pool.dynamic(index);
  const BootstrapMethod& bootstrap = owner.file->bootstrap_methods[ref.bootstrap_index];
  BootstrapCall call;
  call.caller = thread.root(owner.mirror());
  call.method = thread.root(TRY(resolve_boxed(thread, owner, bootstrap.method)));
  call.name = thread.root(TRY(intern_string(thread, ref.name)));
  call.type = thread.root(TRY(make_type(thread, owner, ref.descriptor)));
  call.arguments = thread.root(TRY(resolve_static_arguments(thread, owner, bootstrap.arguments)));
  return call;
}

Result<Handle<ObjectArray>> new_appendix_box(Thread& thread) {
  return thread.root(TRY(new_object_array(thread, *known::object.if_loaded(), 1)));
}

Result<CallTarget> target_of_invoker(Thread& thread, Class& owner, Method& invoker,
                                     Handle<ObjectArray> appendix_box) {
  // Once the library drops a lambda form from its caches, only the call refers to its class.
  owner.group->keep_loaded(*invoker.holder);
  TRY(initialize(thread, *invoker.holder));
  const Ref<Object> appendix = appendix_box->at(0);
  return CallTarget{.kind = CallTarget::Kind::kDirect,
                    .method = &invoker,
                    .appendix = appendix ? owner.group->new_root(appendix) : nullptr};
}

// The library would find these faults too, but report some of them as a different error.
Result<void> check_method_handle_target(Thread& thread, Class& owner, MethodHandleRef handle,
                                        Class& referenced) {
  const ConstantPool& pool = owner.file->pool;
  const MemberRef member = pool.member_ref(handle.member);
  if (referenced.is_interface() != pool.has(handle.member, CpTag::kInterfaceMethodref)) {
    return raisef(
        thread, Throwable::kIncompatibleClassChangeError,
        "Inconsistent constant pool data in classfile for class {}. Method '{}' at index {} should be "
        "CONSTANT_{}MethodRef",
        external_name(owner), describe_method(referenced, member.name, member.descriptor), handle.member,
        referenced.is_interface() ? "Interface" : "");
  }
  if (lookup_signature_polymorphic(referenced, member.name) != nullptr) return {};
  TRY(resolve_handle_method(thread, {handle.kind, referenced, member.name, member.descriptor},
                            {.caller = &owner}));
  return {};
}

}  // namespace

Result<Ref<Object>> make_method_handle_constant(Thread& thread, Class& owner, CpIndex index) {
  HandleScope scope(thread);
  const MethodHandleRef handle = owner.file->pool.method_handle(index);
  const MemberRef member = owner.file->pool.member_ref(handle.member);
  Class* referenced = TRY(resolve_class(thread, owner, member.holder));
  if (handle.kind >= ReferenceKind::kInvokeVirtual)
    TRY(check_method_handle_target(thread, owner, handle, *referenced));
  const Handle<Object> type = scope.root(TRY(make_type(thread, owner, member.descriptor)));
  const Handle<String> name = scope.root(TRY(intern_string(thread, member.name)));
  const Value made = TRY(
      link_method_handle_constant.call(thread, {scope.root(owner.mirror()), static_cast<int32_t>(handle.kind),
                                                scope.root(referenced->mirror()), name, type}));
  return made.as_ref();
}

Result<Value> make_dynamic_constant(Thread& thread, Class& owner, CpIndex index) {
  HandleScope scope(thread);
  const BootstrapCall call = TRY(prepare_bootstrap_call(thread, owner, index));
  const Value made = TRY(link_dynamic_constant.call(
      thread, {call.caller, int32_t{raw(index)}, call.method, call.name, call.type, call.arguments}));
  const BasicType type = call.type.as<Mirror>()->mirrored()->primitive_type;
  if (type == BasicType::kReference) return made;
  return unbox_argument(thread, scope.root(made.as_ref()), type);
}

Result<CallTarget> link_dynamic_call_site(Thread& thread, Class& owner, CpIndex index) {
  const HandleScope scope(thread);
  const BootstrapCall call = TRY(prepare_bootstrap_call(thread, owner, index));
  const Handle<ObjectArray> appendix_box = TRY(new_appendix_box(thread));
  const Value invoker =
      TRY(link_call_site.call(thread, {call.caller, int32_t{raw(index)}, call.method, call.name, call.type,
                                       call.arguments, appendix_box}));
  return target_of_invoker(thread, owner, *method_of_member_name(invoker.as_ref()), appendix_box);
}

Result<CallTarget> link_polymorphic_call(Thread& thread, Class& owner, Method& declared, Symbol descriptor) {
  if (Method* intrinsic = handle_intrinsic_for(declared, descriptor)) {
    return CallTarget{.kind = CallTarget::Kind::kDirect, .method = intrinsic};
  }
  HandleScope scope(thread);
  const Handle<Object> type = scope.root(TRY(make_method_type(thread, owner, descriptor)));
  const Handle<String> name = scope.root(TRY(intern_string(thread, declared.name)));
  const Handle<ObjectArray> appendix_box = TRY(new_appendix_box(thread));
  const Value invoker = TRY(link_method.call(
      thread, {scope.root(owner.mirror()), static_cast<int32_t>(ReferenceKind::kInvokeVirtual),
               scope.root(declared.holder->mirror()), name, type, appendix_box}));
  return target_of_invoker(thread, owner, *method_of_member_name(invoker.as_ref()), appendix_box);
}

}  // namespace cortado
