#include "runtime/known.h"

#include <vector>

#include "runtime/heap/allocation.h"
#include "runtime/linking/dispatch.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"
#include "support/fatal_errors.h"

namespace cortado {

Result<Class*> KnownClass::load(Thread& thread) {
  if (Class* known = class_.load(std::memory_order_acquire)) return known;
  Class* cls = TRY(try_load_class(thread, boot_loader(), Symbol::intern(name_)));
  if (cls == nullptr) give_up("the class library has no class {}", name_);
  class_.store(cls, std::memory_order_release);
  return cls;
}

Result<Class*> KnownClass::initialize(Thread& thread) {
  Class* cls = TRY(load(thread));
  TRY(cortado::initialize(thread, *cls));
  return cls;
}

Class* KnownClass::find_loaded() {
  Class* cls = find_loaded_class(boot_loader(), Symbol::intern(name_));
  if (cls != nullptr) class_.store(cls, std::memory_order_release);
  return cls;
}

ByteOffset KnownFieldBase::find_offset() {
  const Class* holder = holder_.if_loaded();
  if (holder == nullptr) fatal("the field {} is used before its class is loaded", name_);
  const Field* field = holder->find_field(Symbol::intern(name_));
  if (field == nullptr) give_up("the class library has no field {}.{}", holder->name, name_);
  offset_.store(field->offset, std::memory_order_relaxed);
  return field->offset;
}

Result<Method*> KnownMethod::resolve(Thread& thread) {
  const Class* holder = TRY(holder_.initialize(thread));
  if (Method* known = method_.load(std::memory_order_acquire)) return known;
  Method* method = holder->linkage->methods.find(Symbol::intern(name_), Symbol::intern(descriptor_));
  if (method == nullptr) give_up("the class library has no method {}.{}{}", holder->name, name_, descriptor_);
  method_.store(method, std::memory_order_release);
  return method;
}

Result<Value> KnownMethod::call(Thread& thread, std::initializer_list<Argument> arguments) {
  Method* method = TRY(resolve(thread));
  if (!method->flags.is_static()) {
    Class* receiver = arguments.begin()->read().as_ref()->cls();
    method = TRY(select_method(thread, *receiver, *method));
  }
  return call_java(thread, *method, arguments);
}

Result<Ref<Object>> KnownMethod::construct(Thread& thread, std::initializer_list<Argument> arguments) {
  Method* constructor = TRY(resolve(thread));
  HandleScope scope(thread);
  const Handle<Object> object = scope.root(TRY(new_instance(thread, *constructor->holder)));
  std::vector<Argument> with_receiver{object};
  with_receiver.insert(with_receiver.end(), arguments);
  TRY(call_java(thread, *constructor, with_receiver));
  return object.get();
}

}  // namespace cortado
