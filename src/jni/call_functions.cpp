// JNI's calls of Java methods and constructors: three kinds of dispatch, for each result type, with
// the arguments in any of three forms.
#include <alloca.h>

#include <cstdarg>

#include "classfile/descriptor.h"
#include "jni/function_table.h"
#include "jni/instances.h"
#include "jni/jvalues.h"
#include "runtime/execution/calls.h"
#include "runtime/linking/dispatch.h"
#include "runtime/linking/linking.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/loading/loading.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

template <bool kIsStatic>
Result<Method*> find_method(Thread& thread, Class& cls, const char* name_text, const char* descriptor_text) {
  TRY(initialize(thread, cls));
  SymbolOwner symbols;
  const Symbol name = name_text != nullptr ? symbols.intern(name_text) : sym::init;
  const Symbol descriptor = symbols.intern(descriptor_text);
  Method* method = nullptr;
  if (name == sym::init || name == sym::clinit) {
    method = cls.find_method(name, descriptor);
  } else {
    method = (cls.is_interface() ? lookup_interface_method : lookup_method)(cls, name, descriptor);
  }
  if (method == nullptr || method->flags.is_static() != kIsStatic) {
    return raisef(thread, Throwable::kNoSuchMethodError, "{}{}.{}{}", kIsStatic ? "static " : "",
                  external_name(cls), name, descriptor);
  }
  return method;
}

// The arguments of a call, from an array or from a va_list.
class ArgumentReader {
 public:
  explicit ArgumentReader(const jvalue* array) : array_(array) {}
  explicit ArgumentReader(va_list list) : list_(list) {}

  Argument next(BasicType type) {
    const jvalue value = list_ != nullptr ? next_promoted(type) : *array_++;
    if (type == BasicType::kReference) return handle_of(value.l);
    return Argument::primitive(to_value(value, type));
  }

 private:
  // NOLINTBEGIN(clang-analyzer-valist.Uninitialized): the caller has started the list.
  jvalue next_promoted(BasicType type) {
    switch (type) {
      case BasicType::kReference: return {.l = va_arg(list_, jobject)};
      case BasicType::kLong: return {.j = va_arg(list_, jlong)};
      case BasicType::kDouble: return {.d = va_arg(list_, jdouble)};
      case BasicType::kFloat: return {.f = static_cast<jfloat>(va_arg(list_, jdouble))};
      default: return {.i = va_arg(list_, jint)};
    }
  }
  // NOLINTEND(clang-analyzer-valist.Uninitialized)

  const jvalue* array_ = nullptr;
  std::decay_t<va_list> list_ = nullptr;
};

enum class Dispatch : uint8_t { kVirtual, kNonvirtual, kStatic, kNewObject };

Result<Value> call_exactly(Thread& thread, Method& method, Handle<Object> receiver, ArgumentReader& reader) {
  if (method.flags.is_abstract()) return raise_abstract_method(thread, method, receiver->cls());
  auto* arguments = static_cast<Argument*>(alloca(method.argument_count * sizeof(Argument)));
  size_t count = 0;
  if (!method.flags.is_static()) arguments[count++] = receiver;
  for (const TypeDescriptor parameter : Parameters(method.descriptor.view())) {
    arguments[count++] = reader.next(parameter.type);
  }
  return call_java(thread, method, std::span(arguments, count));
}

// `subject` is the receiver, or a class for the last two kinds of dispatch.
Result<Value> dispatch(Thread& thread, Dispatch kind, jobject subject, Method& method,
                       ArgumentReader& reader) {
  if (kind == Dispatch::kStatic) {
    // The ID may come from a thread that is still running the initialiser.
    TRY(initialize(thread, *method.holder));
    return call_exactly(thread, method, nullptr, reader);
  }
  if (kind == Dispatch::kNewObject) {
    const Handle<Object> object = thread.root(TRY(instantiate(thread, class_of(subject))));
    TRY(call_exactly(thread, method, object, reader));
    return Value(object.get());
  }
  const Handle<Object> receiver = handle_of(subject);
  if (!receiver) return raise(thread, Throwable::kNullPointerException);
  const bool selects = kind == Dispatch::kVirtual && method.name != sym::init;
  Method* target = selects ? TRY(select_method(thread, *receiver->cls(), method)) : &method;
  return call_exactly(thread, *target, receiver, reader);
}

jvalue call(JNIEnv* env, Dispatch kind, jobject subject, jmethodID id, ArgumentReader reader) {
  Method& method = from_jni<Method&>(id);
  if (method.return_type == BasicType::kReference || kind == Dispatch::kNewObject) {
    return {.l = enter_vm(env, [&](Thread& thread) -> Result<Ref<Object>> {
              return TRY(dispatch(thread, kind, subject, method, reader)).as_ref();
            })};
  }
  return to_jvalue(
      enter_vm(env, [&](Thread& thread) { return dispatch(thread, kind, subject, method, reader); }));
}

// The three forms of one function. A nonvirtual call also names a class, which the ID makes needless.
template <Dispatch kKind, typename R, typename Subject, typename... Needless>
struct CallFunctions {
  static R as_result([[maybe_unused]] const jvalue& result) {
    if constexpr (!std::is_void_v<R>) return *reinterpret_cast<const R*>(&result);
  }

  static R variadic(JNIEnv* env, Subject subject, Needless... /*cls*/, jmethodID id, ...) {
    va_list arguments;
    va_start(arguments, id);
    const jvalue result = call(env, kKind, subject, id, ArgumentReader(arguments));
    va_end(arguments);
    return as_result(result);
  }

  static R with_list(JNIEnv* env, Subject subject, Needless... /*cls*/, jmethodID id, va_list arguments) {
    return as_result(call(env, kKind, subject, id, ArgumentReader(arguments)));
  }

  static R with_array(JNIEnv* env, Subject subject, Needless... /*cls*/, jmethodID id,
                      const jvalue* arguments) {
    return as_result(call(env, kKind, subject, id, ArgumentReader(arguments)));
  }

  static void fill(auto& variadic_slot, auto& list_slot, auto& array_slot) {
    variadic_slot = variadic;
    list_slot = with_list;
    array_slot = with_array;
  }
};

}  // namespace

void add_call_functions(FunctionTable& table) {
  table.GetMethodID = jni_function<find_method<false>>;
  table.GetStaticMethodID = jni_function<find_method<true>>;
#define ALL_FORMS(name) table.name, table.name##V, table.name##A
#define ADD_CALLS(Name, R, type)                                                                           \
  CallFunctions<Dispatch::kVirtual, R, jobject>::fill(ALL_FORMS(Call##Name##Method));                      \
  CallFunctions<Dispatch::kNonvirtual, R, jobject, jclass>::fill(ALL_FORMS(CallNonvirtual##Name##Method)); \
  CallFunctions<Dispatch::kStatic, R, jclass>::fill(ALL_FORMS(CallStatic##Name##Method));
  FOR_EACH_JNI_PRIMITIVE(ADD_CALLS)
  ADD_CALLS(Object, jobject, BasicType::kReference)
  ADD_CALLS(Void, void, BasicType::kVoid)
  CallFunctions<Dispatch::kNewObject, jobject, jclass>::fill(ALL_FORMS(NewObject));
#undef ADD_CALLS
#undef ALL_FORMS
}

}  // namespace cortado
