#include "runtime/invoke/interface_dispatcher.h"

#include <vector>

#include "classfile/descriptor.h"
#include "object/class.h"
#include "object/loader_data.h"
#include "object/method_area.h"
#include "runtime/execution/calls.h"
#include "runtime/linking/dispatch.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

Result<Value> select_and_call(Thread& thread, InterfaceSelector& selector, const Value* values) {
  HandleScope scope(thread);
  const Handle<Object> receiver = scope.root(values[0].as_ref());
  if (!receiver) return raise(thread, Throwable::kNullPointerException);
  std::vector<Argument> arguments{receiver};
  for (const TypeDescriptor parameter : Parameters(selector.method->descriptor.view())) {
    const Value value = values[arguments.size()];
    arguments.push_back(is_primitive(parameter.type) ? Argument::primitive(value)
                                                     : scope.root(value.as_ref()));
  }
  Method* selected = TRY(select_interface_method(thread, *receiver->cls(), selector));
  return call_java(thread, *selected, arguments);
}

Value dispatch(Thread& thread, Method& dispatcher, const Value* arguments) {
  auto& selector =
      *static_cast<InterfaceSelector*>(dispatcher.native_interface.load(std::memory_order_relaxed));
  const Result<Value> result = select_and_call(thread, selector, arguments);
  return result.ok() ? result.value() : Value();
}

}  // namespace

Method& interface_dispatcher_for(Method& method) {
  Class& interface = *method.holder;
  InterfaceSelector& selector = selector_for(interface, method);
  // No receiver is of an interface's own class, so its lookup cache has no other use for selectors.
  const uint32_t key = low_address(&selector);
  if (const auto known = interface.lookup_cache.load(std::memory_order_acquire)->find(key)) {
    return *from_low_address<Method>(*known);
  }

  Arena& arena = interface.group->arena();
  Method& dispatcher = *arena.make<Method>();
  dispatcher.holder = &interface;
  dispatcher.info = method.info;
  dispatcher.name = method.name;
  dispatcher.descriptor = method.descriptor;
  dispatcher.flags.bits = kAccPublic | kAccNative;
  dispatcher.argument_count = method.argument_count;
  dispatcher.return_type = method.return_type;
  dispatcher.is_hidden = true;
  dispatcher.native_interface = &selector;
  dispatcher.native_invoker = dispatch;
  LookupCache::insert(interface.lookup_cache, arena, key, low_address(&dispatcher));
  return dispatcher;
}

}  // namespace cortado
