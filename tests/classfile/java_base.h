// A class hierarchy for the verifier's tests: the class under test, and the JDK's java.base.
#pragma once

#include <unordered_map>
#include <vector>

#include "classfile/verifier/verifier.h"
#include "support/arena.h"

namespace cortado {

class JavaBase final : public ClassHierarchy {
 public:
  // Every class of the module, in order of name.
  static std::vector<Symbol> class_names();

  // Null if there is no such class.
  const ClassFile* load(Symbol name);

  Result<Verdict> verify(const ClassFile& file);
  // For a test that runs a MethodVerifier itself.
  void set_verified(const ClassFile& file) { verified_ = &file; }

  Result<bool> is_interface(Symbol name) override;
  Result<bool> is_subclass(Symbol name, Symbol ancestor) override;
  bool is_protected_in_other_package(Symbol holder, Symbol name, Symbol descriptor) override;

 private:
  Arena arena_;
  std::unordered_map<Symbol, const ClassFile*> loaded_;
  const ClassFile* verified_ = nullptr;
};

}  // namespace cortado
