// The natives of java.lang.invoke.

#include <algorithm>
#include <atomic>
#include <vector>

#include "jdk/bind_native.h"
#include "object/interface_walk.h"
#include "runtime/heap/strings.h"
#include "runtime/invoke/member_names.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/reflection/boxing.h"
#include "runtime/reflection/java_values.h"
#include "runtime/reflection/reflected_members.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownClass call_site_class{"java/lang/invoke/CallSite"};
constinit KnownField<Object> call_site_target{call_site_class, "target"};

constexpr int32_t kUnconditionalLookup = 0x20;  // MethodHandles.Lookup.UNCONDITIONAL
constexpr int32_t kSearchSuperclasses = 0x100000;
constexpr int32_t kSearchInterfaces = 0x200000;

Result<void> init(Thread& thread, Handle<Object> member, Handle<Object> reflected) {
  if (is_reflected_field(reflected.get())) {
    fill_member_name(member.get(), field_of_reflected(reflected.get()));
    return {};
  }
  Method& method = method_of_reflected(reflected.get());
  // The library sees that the name stayed empty, and makes a handle that throws.
  if (is_signature_polymorphic(method)) return {};
  TRY(link_class(thread, *method.holder));
  fill_callable_member_name(member.get(), method);
  return {};
}

// A speculative lookup may throw as well: the library takes a LinkageError for "not found".
Result<Ref<Object>> resolve(Thread& thread, Handle<Object> member, Class* caller, int32_t lookup_mode,
                            bool is_speculative) {
  const QueryContext context{caller, (lookup_mode & kUnconditionalLookup) == 0, is_speculative};
  return TRY(resolve_member_name(thread, member, context)) ? member.get() : nullptr;
}

std::vector<Class*> searched_classes(Class& cls, int32_t flags) {
  std::vector<Class*> classes{&cls};
  while ((flags & kSearchSuperclasses) != 0 && classes.back()->super != nullptr)
    classes.push_back(classes.back()->super);
  if ((flags & kSearchInterfaces) == 0) return classes;
  InterfaceWalk walk;
  for (size_t i = classes.size(); i-- > 0;) {
    walk.above(*classes[i], [&](Class& interface) {
      classes.push_back(&interface);
      return InterfaceWalk::Next::kGoAbove;
    });
  }
  return classes;
}

// Returns the number of matches after the skipped ones, which may be more than `results` holds.
Result<int32_t> get_members(Thread& thread, Class* cls, Handle<String> name, Handle<String> descriptor,
                            int32_t flags, Class* /*caller*/, int32_t skip, Handle<ObjectArray> results) {
  if (cls->file == nullptr) return 0;
  TRY(link_class(thread, *cls));
  const std::vector<Class*> classes = searched_classes(*cls, flags);

  const auto matches = [](Handle<String> wanted, Symbol text) {
    return !wanted || to_modified_utf8(wanted.get()) == text.view();
  };
  int32_t position = -skip;
  const auto take_result = [&](const auto& member, int32_t kind) -> Ref<Object> {
    if ((flags & kind) == 0 || !matches(name, member.name) || !matches(descriptor, member.descriptor))
      return nullptr;
    const int32_t index = position++;
    return index >= 0 && index < results->length() ? results->at(index) : nullptr;
  };
  for (const Class* searched : classes) {
    for (Field& field : searched->fields) {
      if (field.info == nullptr) continue;
      if (const Ref<Object> result = take_result(field, MemberFlags::kField)) fill_member_name(result, field);
    }
    for (Method& method : searched->methods) {
      if (method.name == sym::clinit) continue;
      const int32_t kind = method.name == sym::init ? MemberFlags::kConstructor : MemberFlags::kMethod;
      if (const Ref<Object> result = take_result(method, kind)) fill_callable_member_name(result, method);
    }
  }
  return std::max(position, 0);
}

int64_t field_offset(Thread& /*thread*/, Ref<Object> member) { return index_of_member_name(member); }

Class* static_field_base(Thread& /*thread*/, Ref<Object> member) { return &holder_of_member_name(member); }

// For the library's assertions: the index, and the name itself or the holder of its field.
Result<Ref<ObjectArray>> member_vm_info(Thread& thread, Handle<Object> member) {
  return build_array(thread, known::object, 2, [&](size_t i) -> Result<Ref<Object>> {
    if (i == 0) return box(thread, BasicType::kLong, int64_t{index_of_member_name(member.get())});
    if (method_of_member_name(member.get()) != nullptr) return member.get();
    return holder_of_member_name(member.get()).mirror();
  });
}

// Compiled code reads the target at every call, so no code depends on the old one.
void set_call_site_target(Thread& /*thread*/, Ref<Object> site, Ref<Object> target) {
  call_site_target.set(site, target);
}

void set_call_site_target_volatile(Thread& thread, Ref<Object> site, Ref<Object> target) {
  set_call_site_target(thread, site, target);
  std::atomic_thread_fence(std::memory_order_seq_cst);
}

void clear_call_site_context(Thread& /*thread*/, Ref<Object> /*context*/) {}

// The library compares its constants with those that the VM offers, and stops at the first null name.
int32_t named_constant(Thread& /*thread*/, int32_t /*which*/, Ref<ObjectArray> /*name*/) { return 0; }

// Only reflection and JNI reach the declared methods; bytecode is linked to an invoker.
Result<Ref<Object>> refuse_invoke(Thread& thread, Handle<Object> /*handle*/, Handle<Object> /*arguments*/) {
  return raise(thread, Throwable::kUnsupportedOperationException,
               "MethodHandle.invoke cannot be invoked reflectively");
}

Result<Ref<Object>> refuse_invoke_exact(Thread& thread, Handle<Object> /*handle*/,
                                        Handle<Object> /*arguments*/) {
  return raise(thread, Throwable::kUnsupportedOperationException,
               "MethodHandle.invokeExact cannot be invoked reflectively");
}

}  // namespace

// copyOutBootstrapArguments is absent: the library calls it only if the VM withholds static arguments.
NativeTable method_handle_support_natives() {
  static constexpr NativeMethod kTable[] = {
      kNothingToRegister,
      bind_native<init>("init"),
      bind_native<expand_member_name>("expand"),
      bind_native<resolve>("resolve"),
      bind_native<get_members>("getMembers"),
      bind_native<field_offset>("objectFieldOffset"),
      bind_native<field_offset>("staticFieldOffset"),
      bind_native<static_field_base>("staticFieldBase"),
      bind_native<member_vm_info>("getMemberVMInfo"),
      bind_native<set_call_site_target>("setCallSiteTargetNormal"),
      bind_native<set_call_site_target_volatile>("setCallSiteTargetVolatile"),
      bind_native<clear_call_site_context>("clearCallSiteContext"),
      bind_native<named_constant>("getNamedCon"),
  };
  return kTable;
}

NativeTable method_handle_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<refuse_invoke>("invoke"),
      bind_native<refuse_invoke_exact>("invokeExact"),
  };
  return kTable;
}

}  // namespace cortado
