#include "runtime/invoke/member_names.h"

#include <algorithm>

#include "object/method_area.h"
#include "runtime/heap/strings.h"
#include "runtime/invoke/interface_dispatcher.h"
#include "runtime/invoke/method_types.h"
#include "runtime/known.h"
#include "runtime/linking/dispatch.h"
#include "runtime/reflection/reflected_members.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownClass member_name_class{"java/lang/invoke/MemberName"};
constinit KnownField<Mirror> holder_field{member_name_class, "clazz"};
constinit KnownField<String> name_field{member_name_class, "name"};
constinit KnownField<Object> type_field{member_name_class, "type"};
constinit KnownField<int32_t> flags_field{member_name_class, "flags"};

constexpr int32_t kNoDispatch = -1;

// What a resolved name holds.
struct Binding {
  ReferenceKind kind;
  Class* holder;
  Method* target = nullptr;
  int32_t index = kNoDispatch;
};

void store(Ref<Object> member, const Binding& binding, int32_t flags) {
  holder_field.set(member, binding.holder->mirror());
  flags_field.set(member, flags | static_cast<int32_t>(binding.kind) << MemberFlags::kKindShift);
  member->field<uint32_t>(MemberNameLayout::kTarget) = low_address(binding.target);
  member->field<int32_t>(MemberNameLayout::kIndex) = binding.index;
}

int32_t flags_of(const Method& method) {
  const bool is_caller_sensitive =
      method.info != nullptr && method.info->vm_annotations.has(VmAnnotation::kCallerSensitive);
  return method.flags.bits | (method.name == sym::init ? MemberFlags::kConstructor : MemberFlags::kMethod) |
         (is_caller_sensitive ? MemberFlags::kCallerSensitive : 0);
}

Binding bind_directly(Method& method) {
  return {method.flags.is_static() ? ReferenceKind::kInvokeStatic : ReferenceKind::kInvokeSpecial,
          method.holder, &method};
}

// For a call through `referenced` that selects by the receiver's class, where that can matter.
Binding bind_with_dispatch(Class& referenced, Method& method) {
  Class& holder = *method.holder;
  if (method.flags.has_any(kAccStatic | kAccPrivate | kAccFinal) || holder.flags.is_final() ||
      method.name == sym::init) {
    return bind_directly(method);
  }
  if (!holder.is_interface()) return {ReferenceKind::kInvokeVirtual, &holder, &method, method.vtable_index};
  if (!referenced.is_interface())
    return {ReferenceKind::kInvokeSpecial, &referenced, &interface_dispatcher_for(method)};
  return {ReferenceKind::kInvokeInterface, &holder, &method,
          static_cast<int32_t>(low_address(&selector_for(referenced, method)))};
}

void fill_field_name(Ref<Object> member, Field& field, bool is_setter) {
  const ReferenceKind getter = field.flags.is_static() ? ReferenceKind::kGetStatic : ReferenceKind::kGetField;
  const ReferenceKind setter = field.flags.is_static() ? ReferenceKind::kPutStatic : ReferenceKind::kPutField;
  store(member, {is_setter ? setter : getter, field.holder, nullptr, static_cast<int32_t>(field.offset)},
        field.flags.bits | MemberFlags::kField | (is_read_only(field) ? MemberFlags::kTrustedFinal : 0));
}

Field* field_of_member_name(Ref<Object> member) {
  const int32_t flags = flags_field.get(member);
  if ((flags & MemberFlags::kField) == 0 || !holder_field.get(member)) return nullptr;
  const std::span<Field> fields = holder_of_member_name(member).fields;
  const auto found = std::ranges::find_if(fields, [&](const Field& field) {
    return field.offset == ByteOffset{index_of_member_name(member)} &&
           field.flags.is_static() == ((flags & kAccStatic) != 0);
  });
  return found != fields.end() ? &*found : nullptr;
}

// The library turns a descriptor into a type when it needs one.
Result<void> supply_name_and_type(Thread& thread, Handle<Object> member, Symbol name, Symbol descriptor) {
  if (!name_field.get(member.get())) {
    const Ref<String> text = TRY(intern_string(thread, name));
    name_field.set(member.get(), text);
  }
  if (!type_field.get(member.get())) {
    const Ref<String> text = TRY(new_string(thread, descriptor.view()));
    type_field.set(member.get(), text);
  }
  return {};
}

}  // namespace

void fill_member_name(Ref<Object> member, Method& method) {
  store(member, bind_directly(method), flags_of(method));
}

void fill_callable_member_name(Ref<Object> member, Method& method) {
  store(member, bind_with_dispatch(*method.holder, method), flags_of(method));
}

void fill_member_name(Ref<Object> member, Field& field) { fill_field_name(member, field, false); }

Result<bool> resolve_member_name(Thread& thread, Handle<Object> member, const QueryContext& context) {
  if (method_of_member_name(member.get()) != nullptr) return true;
  if (!holder_field.get(member.get()) || !name_field.get(member.get()) || !type_field.get(member.get())) {
    return raise(thread, Throwable::kIllegalArgumentException, "nothing to resolve");
  }
  const int32_t flags = flags_field.get(member.get());
  SymbolOwner symbols;
  const MemberQuery query{
      static_cast<ReferenceKind>(flags >> MemberFlags::kKindShift & MemberFlags::kKindMask),
      holder_of_member_name(member.get()), symbols.intern(to_modified_utf8(name_field.get(member.get()))),
      descriptor_of_type(type_field.get(member.get()), symbols)};

  if ((flags & MemberFlags::kField) != 0) {
    Field* field = TRY(resolve_handle_field(thread, query, context));
    if (field == nullptr) return false;
    fill_field_name(member.get(), *field, query.kind >= ReferenceKind::kPutField);
    return true;
  }
  Method* method = TRY(resolve_handle_method(thread, query, context));
  if (method == nullptr) return false;
  const Binding binding = query.kind == ReferenceKind::kInvokeSpecial
                              ? bind_directly(*method)
                              : bind_with_dispatch(query.referenced, *method);
  store(member.get(), binding, flags_of(*method));
  return true;
}

Result<void> expand_member_name(Thread& thread, Handle<Object> member) {
  if (const Method* method = method_of_member_name(member.get())) {
    return supply_name_and_type(thread, member, method->name, method->descriptor);
  }
  if (const Field* field = field_of_member_name(member.get())) {
    return supply_name_and_type(thread, member, field->name, field->descriptor);
  }
  return raise(thread, Throwable::kInternalError, "nothing to expand");
}

Method* method_of_member_name(Ref<Object> member) {
  return from_low_address<Method>(member->field<uint32_t>(MemberNameLayout::kTarget));
}

Class& holder_of_member_name(Ref<Object> member) { return *holder_field.get(member)->mirrored(); }

int32_t index_of_member_name(Ref<Object> member) { return member->field<int32_t>(MemberNameLayout::kIndex); }

const InterfaceSelector* selector_of_member_name(Ref<Object> member) {
  const Method* target = method_of_member_name(member);
  const int32_t index = index_of_member_name(member);
  const bool has_selector = target != nullptr && target->holder->is_interface() && index != kNoDispatch;
  return has_selector ? from_low_address<InterfaceSelector>(index) : nullptr;
}

}  // namespace cortado
