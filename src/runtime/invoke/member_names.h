// java.lang.invoke.MemberName: the library's handle on a resolved method or field.
//
// Invariant: the reference kind of a resolved name says how the linkTo intrinsics call it, and its
// injected fields (MemberNameLayout) hold what that kind of call needs.
#pragma once

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Makes `member` name exactly this method, as for a frame of a stack walk. Its name and type stay
// null until the library asks for them. Never collects.
void fill_member_name(Ref<Object> member, Method& method);

// The method that a resolved name refers to; null for a field or an unresolved name.
Method* method_of_member_name(Ref<Object> member);

}  // namespace cortado
