// The compiler's places, decisions and reasons, in plain words.
#pragma once

#include <string>
#include <string_view>

#include "code/compilation_notes.h"
#include "code/compiled_method.h"

namespace cortado {

// An instruction of slot code, as the class file knows it.
struct Place {
  Place(const Method& method, uint32_t index);

  uint32_t bci;
  int32_t line;  // -1 if the class file does not say.
};

// Null if the method is native or abstract, or made by the VM.
const Code* bytecode_of(const Method& method);
// That which the instruction of slot code was made from; empty if there is none.
std::string bytecode_text(const Method& method, uint32_t index);

std::string callee_text(const CompiledMethod& code, const CallDecision& call);
// Why it was inlined, or why not.
std::string verdict_text(const CallDecision& call);
// How its target was found; empty if the bytecode allows only one.
std::string dispatch_text(const CallDecision& call);
// All three: "Foo.f: inlined: 5 bytes, within -XX:MaxInlineSize=35; no loaded class overrides it".
std::string decision_text(const CompiledMethod& code, const CallDecision& call);

std::string_view to_text(TrapReason reason);
std::string_view to_text(RetireReason reason);

}  // namespace cortado
