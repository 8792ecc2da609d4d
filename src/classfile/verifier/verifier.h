// Verification by type checking (JVMS 4.10.1), with the static constraints of JVMS 4.9.1.
#pragma once

#include <cstdint>
#include <string>

#include "classfile/class_file.h"
#include "support/result.h"
#include "support/symbol.h"

namespace cortado {

// What the verifier asks about other classes. It asks only when names alone cannot decide, because
// a program can observe each class that is loaded.
//
// Names are never those of arrays. Each is loaded through the loader of the class being verified,
// whose own name stands for itself even if it is hidden. A failure leaves its throwable pending.
class ClassHierarchy {
 public:
  virtual Result<bool> is_interface(Symbol name) = 0;

  // Whether `name` is, or directly or indirectly extends, the class `ancestor`.
  virtual Result<bool> is_subclass(Symbol name, Symbol ancestor) = 0;

  // Whether `holder` names a superclass of the class being verified, and the member that resolution
  // finds from there is protected and declared in another run-time package (JVMS 4.10.1.8). The
  // member is a method if its descriptor starts with a parenthesis. Loads nothing.
  virtual bool is_protected_in_other_package(Symbol holder, Symbol name, Symbol descriptor) = 0;

 protected:
  ~ClassHierarchy() = default;
};

struct Verdict {
  enum class Kind : uint8_t { kAccepted, kVerifyError, kClassFormatError };

  Kind kind = Kind::kAccepted;
  std::string message;

  bool accepted() const { return kind == Kind::kAccepted; }
};

// Older classes have no stack maps and need verification by type inference (JVMS 4.10.2), to which
// a rejected class of version 50 may also fall back.
constexpr bool has_stack_maps(const ClassFile& file) { return file.major_version >= kJava6Version; }

// `file` must not have been parsed as trusted.
// Checks the code of every method. Fails only if `hierarchy` does. That no final class is extended
// and no final method overridden is for the class loader to check.
Result<Verdict> verify_class(const ClassFile& file, ClassHierarchy& hierarchy);

}  // namespace cortado
