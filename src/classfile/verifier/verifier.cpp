#include "classfile/verifier/verifier.h"

#include "classfile/verifier/method_verifier.h"
#include "support/symbols.h"

namespace cortado {

Result<Verdict> verify_class(const ClassFile& file, ClassHierarchy& hierarchy) {
  intern_well_known_symbols();
  VerifyContext context(file, hierarchy);
  for (const MethodInfo& method : file.methods) {
    if (method.code == nullptr) continue;
    context.method = &method;
    context.bci.reset();
    if (MethodVerifier(context).verify().ok()) continue;
    if (context.verdict.accepted()) return Thrown{};
    break;
  }
  return std::move(context.verdict);
}

}  // namespace cortado
