// A thread's stack as the JVM specification sees it, whichever tier runs each method.
//
// Threads: the stack's owner, or anyone while the world is stopped.
#pragma once

#include "classfile/types.h"
#include "object/roots.h"
#include "support/function_ref.h"

namespace cortado {

class Frame;
class Thread;
struct Activation;
struct Method;

struct JavaFrame {
  Method* method;
  Bci bci;  // Zero in a native method.
  bool is_compiled;
  // Where its slots are, for as long as the walk stays here. Null for a native method without a frame.
  const Frame* frame = nullptr;
  const Activation* activation = nullptr;
};

// From the innermost frame outwards, native, hidden and inlined methods included, for as long as
// `action` returns true. `action` must not collect.
void for_each_java_frame(Thread& thread, FunctionRef<bool(const JavaFrame&)> action);

void visit_roots_in(const Frame& frame, RootVisitor& visitor);
void visit_frame_roots(Thread& thread, RootVisitor& visitor);

}  // namespace cortado
