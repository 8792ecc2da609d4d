// Classes, fields and methods of the library that C++ names.
//
// Declare one as a constinit object next to its use. It is looked up at its first use, and a library
// that lacks it is a fatal error that names it.
#pragma once

#include <atomic>
#include <initializer_list>
#include <type_traits>

#include "object/class.h"
#include "runtime/execution/calls.h"

namespace cortado {

// A class of the boot loader.
class KnownClass {
 public:
  constexpr explicit KnownClass(const char* name) : name_(name) {}

  Result<Class*> load(Thread& thread);
  Result<Class*> initialize(Thread& thread);
  // Null if it is not loaded. Never collects.
  Class* if_loaded() {
    Class* cls = class_.load(std::memory_order_acquire);
    return cls != nullptr ? cls : find_loaded();
  }

 private:
  Class* find_loaded();

  const char* name_;
  std::atomic<Class*> class_{nullptr};
};

// A field, declared or injected, of a class that is loaded by the time of use. Never collects.
class KnownFieldBase {
 public:
  constexpr KnownFieldBase(KnownClass& holder, const char* name) : holder_(holder), name_(name) {}

  ByteOffset offset() {
    const ByteOffset known = offset_.load(std::memory_order_relaxed);
    return known != ByteOffset{} ? known : find_offset();
  }
  // The object that holds a static field.
  Ref<Object> statics() { return holder_.if_loaded()->mirror(); }

 private:
  ByteOffset find_offset();

  KnownClass& holder_;
  const char* name_;
  std::atomic<ByteOffset> offset_{};
};

// T is the primitive's C++ type, or Object or one of its views.
template <typename T>
class KnownField : public KnownFieldBase {
 public:
  using KnownFieldBase::KnownFieldBase;
  static constexpr bool kIsReference = std::is_base_of_v<Object, T>;
  using Content = std::conditional_t<kIsReference, Ref<T>, T>;

  Content get(Ref<Object> object) {
    if constexpr (kIsReference) {
      return static_cast<T*>(object->load_ref(offset()));
    } else {
      return object->field<T>(offset());
    }
  }
  void set(Ref<Object> object, Content value) {
    if constexpr (kIsReference) {
      object->store_ref(offset(), value.get());
    } else {
      object->field<T>(offset()) = value;
    }
  }
};

// A method that its holder declares. Using it initialises the holder.
class KnownMethod {
 public:
  constexpr KnownMethod(KnownClass& holder, const char* name, const char* descriptor)
      : holder_(holder), name_(name), descriptor_(descriptor) {}

  Result<Method*> resolve(Thread& thread);
  // Dispatches on the receiver, which comes first and is not null, if the method is virtual.
  Result<Value> call(Thread& thread, std::initializer_list<Argument> arguments = {});
  // For a constructor: allocates the object and passes it before the arguments.
  Result<Ref<Object>> construct(Thread& thread, std::initializer_list<Argument> arguments = {});

 private:
  KnownClass& holder_;
  const char* name_;
  const char* descriptor_;
  std::atomic<Method*> method_{nullptr};
};

// The classes that many parts name.
namespace known {
inline constinit KnownClass object{"java/lang/Object"};
inline constinit KnownClass string{"java/lang/String"};
inline constinit KnownClass class_{"java/lang/Class"};
inline constinit KnownClass class_loader{"java/lang/ClassLoader"};
inline constinit KnownClass cloneable{"java/lang/Cloneable"};
inline constinit KnownClass system{"java/lang/System"};
inline constinit KnownClass thread{"java/lang/Thread"};
inline constinit KnownClass throwable{"java/lang/Throwable"};
}  // namespace known

}  // namespace cortado
