#include "classfile/parser/vm_annotations.h"

#include <string_view>
#include <utility>

namespace cortado {
namespace {

constexpr std::pair<std::string_view, VmAnnotation> kKnownAnnotations[] = {
    {"Ljdk/internal/reflect/CallerSensitive;", VmAnnotation::kCallerSensitive},
    {"Ljdk/internal/vm/annotation/Hidden;", VmAnnotation::kHidden},
    {"Ljdk/internal/vm/annotation/ForceInline;", VmAnnotation::kForceInline},
    {"Ljdk/internal/vm/annotation/DontInline;", VmAnnotation::kDontInline},
    {"Ljdk/internal/vm/annotation/Stable;", VmAnnotation::kStable},
    {"Ljava/lang/invoke/LambdaForm$Compiled;", VmAnnotation::kLambdaFormCompiled},
    {"Ljdk/internal/vm/annotation/IntrinsicCandidate;", VmAnnotation::kIntrinsicCandidate},
    {"Ljdk/internal/misc/ScopedMemoryAccess$Scoped;", VmAnnotation::kScoped},
    {"Ljdk/internal/vm/annotation/ReservedStackAccess;", VmAnnotation::kReservedStackAccess},
    {"Ljdk/internal/vm/annotation/Contended;", VmAnnotation::kContended},
};

// Bounds the recursion below; the JDK's annotations nest two deep at most.
constexpr int kMaxNesting = 16;

bool skip_value(ByteReader& in, int depth);

bool skip_named_values(ByteReader& in, int depth) {
  for (uint16_t count = in.u2(); count > 0; --count) {
    in.index();
    if (!skip_value(in, depth)) return false;
  }
  return true;
}

// JVMS 4.7.16.1.
bool skip_value(ByteReader& in, int depth) {
  if (depth > kMaxNesting || in.truncated()) return false;
  switch (in.u1()) {
    case '@': in.index(); return skip_named_values(in, depth + 1);
    case '[':
      for (uint16_t count = in.u2(); count > 0; --count) {
        if (!skip_value(in, depth + 1)) return false;
      }
      return true;
    case 'e': in.u4(); return true;
    default: in.index(); return true;
  }
}

}  // namespace

VmAnnotations find_vm_annotations(const ConstantPool& pool, Bytes annotations) {
  VmAnnotations found;
  ByteReader in(annotations);
  for (uint16_t count = in.u2(); count > 0; --count) {
    const CpIndex type = in.index();
    if (!pool.has(type, CpTag::kUtf8) || !skip_named_values(in, 0)) break;
    const std::string_view descriptor = pool.utf8_text(type);
    for (const auto& [known, annotation] : kKnownAnnotations) {
      if (descriptor == known) found.add(annotation);
    }
  }
  return found;
}

}  // namespace cortado
