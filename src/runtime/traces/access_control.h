// The protection domains on the stack, for AccessController.
#pragma once

#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// An AccessControlContext for the frames up to the innermost doPrivileged; null if they are all the
// system's own and privileged without restriction.
Result<Ref<Object>> stack_access_control_context(Thread& thread);
// The context in which the thread was made.
Ref<Object> inherited_access_control_context(Thread& thread);

}  // namespace cortado
