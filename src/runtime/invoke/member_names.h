// java.lang.invoke.MemberName: the library's handle on a resolved method or field.
//
// Invariant: the reference kind of a resolved name says how the linkTo intrinsics call it, and its
// injected fields (MemberNameLayout) hold what that kind of call needs.
#pragma once

#include "object/class.h"
#include "object/ref.h"
#include "runtime/invoke/member_resolution.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Makes `member` name exactly this method, as for a frame of a stack walk. Its name and type stay
// null until the library asks for them. Never collects.
void fill_member_name(Ref<Object> member, Method& method);

// Makes `member` name the method as a call through its own class, which must be linked, would.
void fill_callable_member_name(Ref<Object> member, Method& method);
// Makes `member` name a read of the field.
void fill_member_name(Ref<Object> member, Field& field);

// Resolves the class, name, type and reference kind that the library has put in `member`. False if
// the lookup is speculative and finds nothing.
Result<bool> resolve_member_name(Thread& thread, Handle<Object> member, const QueryContext& context);

// Supplies the name and type of a resolved name, where they are null.
Result<void> expand_member_name(Thread& thread, Handle<Object> member);

// The method that a resolved name refers to; null for a field or an unresolved name.
Method* method_of_member_name(Ref<Object> member);
Class& holder_of_member_name(Ref<Object> member);
// See MemberNameLayout::kIndex. Negative for a method that is called without dispatch.
int32_t index_of_member_name(Ref<Object> member);

// The bits of MemberName.flags above the modifiers.
struct MemberFlags {
  static constexpr int32_t kMethod = 0x10000;
  static constexpr int32_t kConstructor = 0x20000;
  static constexpr int32_t kField = 0x40000;
  static constexpr int32_t kCallerSensitive = 0x100000;
  static constexpr int32_t kTrustedFinal = 0x200000;
  static constexpr int kKindShift = 24;
  static constexpr int32_t kKindMask = 0xf;
};

// Null unless the name dispatches through an interface.
const InterfaceSelector* selector_of_member_name(Ref<Object> member);

}  // namespace cortado
