#include "runtime/reflection/reflective_calls.h"

#include <vector>

#include "runtime/execution/calls.h"
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/linking/dispatch.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/reflection/boxing.h"
#include "runtime/reflection/reflected_members.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

constinit KnownClass target_exception{"java/lang/reflect/InvocationTargetException"};
constinit KnownMethod target_exception_constructor{target_exception, "<init>", "(Ljava/lang/Throwable;)V"};

template <typename T>
Result<T> wrapping_failure(Thread& thread, Result<T> result) {
  if (result.ok()) return result;
  const Handle<Object> cause = thread.root(thread.take_exception());
  return thread.rethrow(TRY(target_exception_constructor.construct(thread, {cause})));
}

Result<Argument> convert_argument(Thread& thread, Handle<Object> argument, const Class& type) {
  if (type.is_primitive())
    return Argument::primitive(TRY(unbox_argument(thread, argument, type.primitive_type)));
  if (argument && !argument->cls()->is_subtype_of(type)) {
    return raise(thread, Throwable::kIllegalArgumentException, "argument type mismatch");
  }
  return Argument(argument);
}

// `receiver` is null for a static method.
Result<Value> convert_and_call(Thread& thread, Method& target, Handle<Object> reflected,
                               Handle<Object> receiver, Handle<ObjectArray> arguments) {
  const Handle<ObjectArray> types = thread.root(parameter_types_of_reflected(reflected.get()));
  if ((arguments ? arguments->length() : 0) != types->length()) {
    return raise(thread, Throwable::kIllegalArgumentException, "wrong number of arguments");
  }
  std::vector<Argument> converted;
  converted.reserve(target.argument_count);
  if (receiver) converted.emplace_back(receiver);
  for (int32_t i = 0; i < types->length(); ++i) {
    const Class& type = *static_cast<Mirror*>(types->at(i))->mirrored();
    converted.push_back(TRY(convert_argument(thread, thread.root(arguments->at(i)), type)));
  }
  return wrapping_failure(thread, call_java(thread, target, converted));
}

Result<Method*> select_target(Thread& thread, Method& method, Handle<Object> receiver) {
  if (!receiver) return raise(thread, Throwable::kNullPointerException);
  Class& receiver_class = *receiver->cls();
  if (!receiver_class.is_subtype_of(*method.holder)) {
    return raise(thread, Throwable::kIllegalArgumentException,
                 "object is not an instance of declaring class");
  }
  return wrapping_failure(thread, select_method(thread, receiver_class, method));
}

}  // namespace

Result<Ref<Object>> invoke_reflected_method(Thread& thread, Handle<Object> reflected, Handle<Object> receiver,
                                            Handle<ObjectArray> arguments) {
  const HandleScope scope(thread);
  Method& method = method_of_reflected(reflected.get());
  TRY(initialize(thread, *method.holder));
  if (method.flags.is_static()) receiver = nullptr;
  Method* target = method.flags.is_static() ? &method : TRY(select_target(thread, method, receiver));
  const Value result = TRY(convert_and_call(thread, *target, reflected, receiver, arguments));
  return box(thread, method.return_type, result);
}

Result<Ref<Object>> invoke_reflected_constructor(Thread& thread, Handle<Object> reflected,
                                                 Handle<ObjectArray> arguments) {
  HandleScope scope(thread);
  Method& constructor = method_of_reflected(reflected.get());
  Class& cls = *constructor.holder;
  TRY(initialize(thread, cls));
  if (cls.flags.is_abstract() || cls.shape == Shape::kMirror) {
    return raise(thread, Throwable::kInstantiationException, external_name(cls));
  }
  const Handle<Object> object = scope.root(TRY(new_instance(thread, cls)));
  TRY(convert_and_call(thread, constructor, reflected, object, arguments));
  return object.get();
}

}  // namespace cortado
