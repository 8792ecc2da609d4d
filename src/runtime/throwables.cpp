#include "runtime/throwables.h"

#include <unistd.h>

#include <atomic>
#include <cstdio>

#include "classfile/descriptor.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/names.h"
#include "runtime/monitoring/heap_dump.h"
#include "runtime/threads/thread.h"
#include "runtime/traces/backtrace.h"
#include "support/flags.h"
#include "support/host.h"
#include "support/image_memory.h"

namespace cortado {
namespace {

constexpr std::string_view kHeapSpace = "Java heap space";
constexpr int kMaxNestingInBoot = 4;
constexpr int32_t kReservedErrors = 4;
constexpr int32_t kReservedDepth = 256;

struct Kind {
  constexpr explicit Kind(const char* internal_name) : name(internal_name), cls(internal_name) {}

  const char* name;
  KnownClass cls;
  KnownMethod plain_constructor{cls, "<init>", "()V"};
  KnownMethod message_constructor{cls, "<init>", "(Ljava/lang/String;)V"};
};

constinit Kind kinds[] = {
#define THROWABLE(package, name) Kind(package "/" #name),
#include "runtime/throwables.def"
#undef THROWABLE
};

Kind& kind_of(Throwable kind) { return kinds[static_cast<size_t>(kind)]; }

constinit KnownField<String> message_field{known::throwable, "detailMessage"};
constinit KnownField<Object> cause_field{known::throwable, "cause"};
constinit KnownField<Object> stack_trace_field{known::throwable, "stackTrace"};
constinit KnownField<Object> suppressed_field{known::throwable, "suppressedExceptions"};
constinit KnownField<Object> unassigned_stack{known::throwable, "UNASSIGNED_STACK"};
constinit KnownField<Object> nothing_suppressed{known::throwable, "SUPPRESSED_SENTINEL"};

// For a heap without room for even an error. The first few such errors get a stack trace; after
// those, all threads share one whose null fields make it immutable.
struct Reserve {
  Handle<Object> errors[kReservedErrors];
  Handle<LongArray> backtraces[kReservedErrors];
  std::atomic<uint64_t> taken{0};
  Handle<Object> shared_error;
};
SAVED_IN_IMAGE Reserve reserve;

bool is_booting() { return reserve.shared_error.cell() == nullptr; }

[[noreturn]] void fail_boot(Throwable kind, std::string_view message) {
  print_message(stderr,
                fmt::format("Error occurred during initialization of VM\n{}{}{}\n",
                            to_binary_name(kind_of(kind).name), message.empty() ? "" : ": ", message));
  _exit(1);
}

// Does what the constructors of Throwable do, but for the stack trace.
void construct_natively(Ref<Object> error, Ref<String> message) {
  message_field.set(error, message);
  cause_field.set(error, error);
  stack_trace_field.set(error, unassigned_stack.get(unassigned_stack.statics()));
  suppressed_field.set(error, nothing_suppressed.get(nothing_suppressed.statics()));
}

Result<Handle<String>> new_message(Thread& thread, std::string_view message) {
  if (message.data() == nullptr) return Handle<String>();
  return thread.root(TRY(new_string(thread, message)));
}

Result<Ref<Object>> construct(Thread& thread, Kind& kind, std::string_view message) {
  const Handle<String> text = TRY(new_message(thread, message));
  return text ? kind.message_constructor.construct(thread, {text}) : kind.plain_constructor.construct(thread);
}

// A library that is not up yet may fail to make any throwable, over and over.
Result<Ref<Object>> construct_in_boot(Thread& thread, Throwable kind, std::string_view message) {
  static constinit thread_local int nesting = 0;
  if (thread.java_thread == HeapRef::kNull || nesting == kMaxNestingInBoot) fail_boot(kind, message);
  ++nesting;
  const Result<Ref<Object>> throwable = construct(thread, kind_of(kind), message);
  --nesting;
  return throwable;
}

Thrown raise_without_java(Thread& thread, Throwable kind, std::string_view message) {
  if (is_booting()) fail_boot(kind, message);
  const HandleScope scope(thread);
  const auto make = [&]() -> Result<Ref<Object>> {
    const Handle<String> text = TRY(new_message(thread, message));
    const Handle<Object> error = thread.root(TRY(new_instance(thread, *kind_of(kind).cls.if_loaded())));
    construct_natively(error.get(), text.get());
    TRY(fill_in_stack_trace(thread, error));
    return error.get();
  };
  const Result<Ref<Object>> error = make();
  return error.ok() ? thread.rethrow(error.value()) : Thrown{};
}

// Often it was one large request that failed. Null if there is no room without a collection.
Ref<Object> try_new_heap_error(Thread& thread) {
  Class& longs = primitive_array_class(BasicType::kLong);
  const Ref<Object> backtrace = try_allocate_object(thread, longs, longs.array_size(kMaxBacktraceDepth));
  if (!backtrace) return nullptr;
  backtrace->field<int32_t>(ArrayLayout::kLength) = kMaxBacktraceDepth;
  Class& cls = *reserve.shared_error->cls();
  const Ref<Object> error = try_allocate_object(thread, cls, cls.instance_size);
  if (!error) return nullptr;
  construct_natively(error, message_field.get(reserve.shared_error.get()));
  fill_in_stack_trace(thread, error, backtrace.as<LongArray>());
  return error;
}

Ref<Object> take_reserved_error(Thread& thread) {
  const uint64_t index = reserve.taken++;
  if (index >= kReservedErrors) return reserve.shared_error.get();
  const Ref<Object> error = reserve.errors[index].get();
  fill_in_stack_trace(thread, error, reserve.backtraces[index].get());
  *reserve.errors[index].cell() = HeapRef::kNull;
  *reserve.backtraces[index].cell() = HeapRef::kNull;
  return error;
}

void dump_or_exit_if_asked_to(Thread& thread, std::string_view shortage) {
  if (flags().HeapDumpOnOutOfMemoryError && !is_booting()) dump_heap_on_first_shortage(thread);
  if (!flags().ExitOnOutOfMemoryError) return;
  // No shutdown hook runs, since it would need the memory that has run out.
  print_message(stdout, fmt::format("Terminating due to java.lang.OutOfMemoryError: {}\n", shortage));
  _exit(3);
}

}  // namespace

Result<void> preallocate_errors(Thread& thread) {
  const HandleScope scope(thread);
  TRY(kind_of(Throwable::kStackOverflowError).cls.initialize(thread));
  Class* cls = TRY(kind_of(Throwable::kOutOfMemoryError).cls.initialize(thread));
  // An initialiser that first ran at the edge of the stack would fail, and leave its class unusable.
  for (const Throwable kind : {Throwable::kNullPointerException, Throwable::kArithmeticException,
                               Throwable::kClassCastException, Throwable::kArrayIndexOutOfBoundsException}) {
    TRY(kind_of(kind).cls.initialize(thread));
  }

  const Handle<String> message = TRY(new_message(thread, kHeapSpace));
  for (int32_t index = 0; index < kReservedErrors; ++index) {
    reserve.errors[index] = new_lasting_handle(TRY(new_instance(thread, *cls)));
    construct_natively(reserve.errors[index].get(), message.get());
    const Ref<Array> backtrace = TRY(new_primitive_array(thread, BasicType::kLong, kReservedDepth));
    reserve.backtraces[index] = new_lasting_handle(backtrace).as<LongArray>();
  }
  const Ref<Object> shared = TRY(new_instance(thread, *cls));
  message_field.set(shared, message.get());
  reserve.shared_error = new_lasting_handle(shared);
  return {};
}

Thrown raise(Thread& thread, Throwable kind) { return raise(thread, kind, std::string_view()); }

Thrown raise(Thread& thread, Throwable kind, std::string_view message, Handle<Object> cause) {
  const HandleScope scope(thread);
  thread.take_exception();
  const Result<Ref<Object>> throwable =
      is_booting() ? construct_in_boot(thread, kind, message) : construct(thread, kind_of(kind), message);
  if (!throwable.ok()) return {};
  if (cause) cause_field.set(throwable.value(), cause.get());
  return thread.rethrow(throwable.value());
}

Thrown raise_stack_overflow(Thread& thread) {
  return raise_without_java(thread, Throwable::kStackOverflowError, {});
}

Thrown raise_out_of_memory(Thread& thread, std::string_view message) {
  dump_or_exit_if_asked_to(thread, message);
  return raise_without_java(thread, Throwable::kOutOfMemoryError, message);
}

Thrown raise_heap_exhausted(Thread& thread) {
  if (is_booting()) fail_boot(Throwable::kOutOfMemoryError, kHeapSpace);
  dump_or_exit_if_asked_to(thread, kHeapSpace);
  const Ref<Object> error = try_new_heap_error(thread);
  return thread.rethrow(error ? error : take_reserved_error(thread));
}

Thrown raise_class_cast(Thread& thread, Class& from, Class& to) {
  return raisef(thread, Throwable::kClassCastException, "class {} cannot be cast to class {} ({})",
                external_name(from), external_name(to), describe_origins(from, to));
}

Thrown raise_index_out_of_bounds(Thread& thread, int32_t index, int32_t length) {
  return raisef(thread, Throwable::kArrayIndexOutOfBoundsException, "Index {} out of bounds for length {}",
                index, length);
}

bool is_instance_of(Ref<Object> throwable, Throwable kind) {
  const Class* cls = kind_of(kind).cls.if_loaded();
  return throwable && cls != nullptr && throwable->cls()->is_subtype_of(*cls);
}

}  // namespace cortado
