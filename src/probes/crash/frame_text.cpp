#include "probes/crash/frame_text.h"

#include "object/class.h"
#include "probes/crash/native_code.h"
#include "probes/explain/wording.h"

namespace cortado {
namespace {

using Kind = MixedFrame::Kind;

const char* name_of(Kind kind) {
  switch (kind) {
    case Kind::kNative: return "native";
    case Kind::kStub: return "stub";
    case Kind::kOmitted: return "...";
    case Kind::kNativeMethod: return "Java native";
    case Kind::kInterpreted: return "interpreted";
    case Kind::kCompiled: return "compiled";
    case Kind::kInlined: return "inlined";
  }
  return "";
}

}  // namespace

void add_java_place(FixedText& text, const MixedFrame& frame) {
  const Method& method = *frame.method;
  text.add_java_name(method.holder->name.view());
  text.add(".");
  text.add_java_name(method.name.view());
  if (method.flags.is_native() || !frame.index) return;
  const Place place(method, *frame.index);
  const ClassFile& file = *method.holder->file;
  if (place.line < 0 || file.source_file == kNoCpIndex) return text.add("(bytecode {})", place.bci);
  text.add("(");
  text.add_java_name(file.pool.utf8(file.source_file).view());
  text.add(":{})", place.line);
}

void add_frame(FixedText& text, const MixedFrame& frame, bool may_allocate) {
  text.add("{:<13}", name_of(frame.kind));
  if (frame.method != nullptr) return add_java_place(text, frame);
  if (frame.kind == Kind::kOmitted) return text.add("{} more native frames", frame.pc);
  const NativeCode code(frame.pc);
  if (code.path() == nullptr) return text.add("{:#x}", frame.pc);
  code.add_place(text);
  FixedText function;
  if (code.add_function(function, may_allocate)) text.add("  {}", function.view());
}

}  // namespace cortado
