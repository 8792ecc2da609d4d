#include "runtime/linking/verification.h"

#include <array>
#include <utility>

#include "classfile/verifier/verifier.h"
#include "runtime/linking/access.h"
#include "runtime/linking/member_lookup.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/definition.h"
#include "runtime/loading/jdk_libraries.h"
#include "runtime/loading/loading.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

class LoadedHierarchy final : public ClassHierarchy {
 public:
  LoadedHierarchy(Thread& thread, Class& cls) : thread_(thread), cls_(cls) {}

  Result<bool> is_interface(Symbol name) override { return TRY(load(name))->is_interface(); }

  Result<bool> is_subclass(Symbol name, Symbol ancestor) override {
    const Class* cls = TRY(load(name));
    return cls->is_subtype_of(*TRY(load(ancestor)));
  }

  bool is_protected_in_other_package(Symbol holder, Symbol name, Symbol descriptor) override {
    Class* super = cls_.super;
    while (super != nullptr && super->name != holder) super = super->super;
    if (super == nullptr) return false;
    return descriptor.c_str()[0] == '(' ? is_guarded(lookup_method(*super, name, descriptor))
                                        : is_guarded(lookup_field(*super, name, descriptor));
  }

 private:
  Result<Class*> load(Symbol name) {
    return name == cls_.file->name ? &cls_ : load_class(thread_, *cls_.loader, name);
  }

  template <typename Member>
  bool is_guarded(const Member* member) const {
    return member != nullptr && member->flags.is_protected() && !same_runtime_package(cls_, *member->holder);
  }

  Thread& thread_;
  Class& cls_;
};

// The JDK's libverify does this through JNI and the queries of jdk/verifier_queries.cpp.
Result<void> verify_by_type_inference(Thread& thread, Class& cls) {
  enum class Outcome : uint8_t { kVerifyError, kAccepted, kOutOfMemory, kClassFormatError };
  using Verifier =
      Outcome(void* env, HeapRef* mirror, char* message, int32_t capacity, int32_t major_version);

  HandleScope scope(thread);
  const Handle<Mirror> mirror = scope.root(cls.mirror());
  std::array<char, 1024> message{};
  // Its local references end with `scope`, so they must not join the frame of a native method below.
  void* const outer_jni_frame = std::exchange(thread.jni_state, nullptr);
  const Outcome outcome = [&] {
    const SafeScope safe(thread);
    static auto* const verifier = jdk_function<Verifier>("libverify.so", "VerifyClassForMajorVersion");
    return verifier(static_cast<void*>(&thread.jni_functions), mirror.cell(), message.data(), message.size(),
                    cls.file->major_version);
  }();
  thread.jni_state = outer_jni_frame;
  if (thread.has_exception()) return Thrown{};
  switch (outcome) {
    case Outcome::kAccepted: return {};
    case Outcome::kVerifyError: return raise(thread, Throwable::kVerifyError, message.data());
    case Outcome::kOutOfMemory: return raise(thread, Throwable::kOutOfMemoryError, message.data());
    case Outcome::kClassFormatError: return raise(thread, Throwable::kClassFormatError, message.data());
  }
  UNREACHABLE();
}

}  // namespace

Result<void> verify(Thread& thread, Class& cls) {
  if (!verifies_classes_of(*cls.loader) || cls.linkage->is_magic_accessor) return {};
  if (!has_stack_maps(*cls.file)) return verify_by_type_inference(thread, cls);

  LoadedHierarchy hierarchy(thread, cls);
  const Verdict verdict = TRY(verify_class(*cls.file, hierarchy));
  if (verdict.accepted()) return {};
  if (cls.file->major_version == kJava6Version) return verify_by_type_inference(thread, cls);
  const bool is_malformed = verdict.kind == Verdict::Kind::kClassFormatError;
  return raise(thread, is_malformed ? Throwable::kClassFormatError : Throwable::kVerifyError,
               verdict.message);
}

}  // namespace cortado
