#include "runtime/throwables.h"

#include "runtime/traces/backtrace.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

constinit KnownMethod get_cause{known::throwable, "getCause", "()Ljava/lang/Throwable;"};
constinit KnownMethod char_at{known::string, "charAt", "(I)C"};

using Throwables = VmTest;

TEST_F(Throwables, TellANullMessageFromAnEmptyOne) {
  raise(thread, Throwable::kInternalError);
  EXPECT_EQ(take_exception(), "java.lang.InternalError");
  raise(thread, Throwable::kInternalError, "");
  EXPECT_EQ(take_exception(), "java.lang.InternalError: ");
}

TEST_F(Throwables, CarryTheirCause) {
  raise_index_out_of_bounds(thread, 4, 2);
  const Handle<Object> cause = thread.root(thread.take_exception());
  raise(thread, Throwable::kNoClassDefFoundError, "p/Q", cause);
  const Handle<Object> error = thread.root(thread.take_exception());
  EXPECT_TRUE(is_instance_of(error.get(), Throwable::kLinkageError));
  EXPECT_FALSE(is_instance_of(cause.get(), Throwable::kLinkageError));
  thread.rethrow(must(get_cause.call(thread, {error})).as_ref());
  EXPECT_EQ(take_exception(), "java.lang.ArrayIndexOutOfBoundsException: Index 4 out of bounds for length 2");
}

TEST_F(Throwables, ForExhaustedResourcesAreCompleteObjects) {
  raise_stack_overflow(thread);
  const Handle<Object> overflow = thread.root(thread.take_exception());
  EXPECT_FALSE(must(get_cause.call(thread, {overflow})).as_ref());
  thread.rethrow(overflow.get());
  EXPECT_EQ(take_exception(), "java.lang.StackOverflowError");
  raise_heap_exhausted(thread);
  EXPECT_EQ(take_exception(), "java.lang.OutOfMemoryError: Java heap space");
}

TEST_F(Throwables, LeaveTheirConstructorsOutOfTheBacktrace) {
  const Handle<String> text = thread.root(must(new_string(thread, "short")));
  ASSERT_FALSE(char_at.call(thread, {text, 9}).ok());
  const std::span<const TraceFrame> frames = backtrace_of(thread.take_exception());
  ASSERT_EQ(frames.size(), 2U);
  EXPECT_EQ(frames[0].method().holder->name.view(), "java/lang/StringLatin1");
  EXPECT_EQ(frames[1].method().holder->name.view(), "java/lang/String");
}

}  // namespace
}  // namespace cortado
