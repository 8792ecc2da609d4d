#include "classfile/parser/modifiers.h"

#include <bit>

namespace cortado {
namespace {

constexpr uint16_t kVisibility = kAccPublic | kAccPrivate | kAccProtected;
constexpr uint16_t kClassBits = kAccPublic | kAccFinal | kAccSuper | kAccInterface | kAccAbstract |
                                kAccSynthetic | kAccAnnotation | kAccEnum;
constexpr uint16_t kFieldBits =
    kVisibility | kAccStatic | kAccFinal | kAccVolatile | kAccTransient | kAccSynthetic | kAccEnum;
constexpr uint16_t kMethodBits = kVisibility | kAccStatic | kAccFinal | kAccSynchronized | kAccBridge |
                                 kAccVarargs | kAccNative | kAccAbstract | kAccStrict | kAccSynthetic;

AccessFlags only(uint16_t bits, uint16_t mask) { return {static_cast<uint16_t>(bits & mask)}; }

std::optional<AccessFlags> if_legal(bool legal, AccessFlags flags) {
  return legal ? std::optional(flags) : std::nullopt;
}

uint16_t since_java5(uint16_t major_version, uint16_t bits) {
  return major_version >= kJava5Version ? bits : 0;
}

bool has_one_visibility(AccessFlags flags) { return std::popcount(only(flags.bits, kVisibility).bits) <= 1; }

std::optional<AccessFlags> check_class(AccessFlags flags, uint16_t version) {
  if (flags.is_interface() && version < kJava6Version) flags.bits |= kAccAbstract;
  if (flags.has_all(kAccAbstract | kAccFinal)) return std::nullopt;
  if (!flags.is_interface()) return if_legal(!flags.has_any(since_java5(version, kAccAnnotation)), flags);
  return if_legal(flags.is_abstract() && !flags.has_any(since_java5(version, kAccSuper | kAccEnum)), flags);
}

bool may_be_abstract(AccessFlags flags, uint16_t version) {
  // From version 61 on the strictfp bit has no meaning.
  const uint16_t strict = version < kJava17Version ? kAccStrict : 0;
  return !flags.has_any(kAccPrivate | kAccStatic | kAccFinal | kAccNative |
                        since_java5(version, kAccSynchronized | strict));
}

bool is_legal_in_interface(AccessFlags flags, uint16_t version) {
  if (version < kJava8Version) {
    return flags.has_all(kAccPublic | kAccAbstract) &&
           !flags.has_any(kAccStatic | kAccFinal | kAccNative |
                          since_java5(version, kAccPrivate | kAccProtected | kAccSynchronized | kAccStrict));
  }
  return flags.is_public() != flags.is_private() &&
         !flags.has_any(kAccProtected | kAccFinal | kAccSynchronized | kAccNative) &&
         (!flags.is_abstract() || may_be_abstract(flags, version));
}

}  // namespace

std::optional<AccessFlags> legal_class_flags(uint16_t bits, uint16_t major_version) {
  return check_class(only(bits, kClassBits), major_version);
}

std::optional<AccessFlags> legal_inner_class_flags(uint16_t bits, uint16_t major_version) {
  if (major_version >= kJava9Version && (bits & kAccModule) != 0) return std::nullopt;
  return check_class(only(bits, kClassBits | kVisibility | kAccStatic), major_version);
}

std::optional<AccessFlags> legal_field_flags(uint16_t bits, DeclaringClass holder) {
  const AccessFlags flags = only(bits, kFieldBits);
  if (!has_one_visibility(flags) || flags.has_all(kAccFinal | kAccVolatile)) return std::nullopt;
  if (!holder.is_interface) return flags;
  return if_legal(flags.has_all(kAccPublic | kAccStatic | kAccFinal) &&
                      !flags.has_any(kAccTransient | since_java5(holder.major_version, kAccEnum)),
                  flags);
}

std::optional<AccessFlags> legal_method_flags(uint16_t bits, std::string_view name, DeclaringClass holder) {
  const AccessFlags flags = only(bits, kMethodBits);
  const uint16_t version = holder.major_version;
  if (name == "<clinit>") return if_legal(flags.is_static() || version < kJava7Version, {kAccStatic});
  if (holder.is_interface) return if_legal(name != "<init>" && is_legal_in_interface(flags, version), flags);
  if (!has_one_visibility(flags)) return std::nullopt;
  if (name == "<init>") {
    return if_legal(!flags.has_any(kAccStatic | kAccFinal | kAccSynchronized | kAccNative | kAccAbstract |
                                   since_java5(version, kAccBridge)),
                    flags);
  }
  return if_legal(!flags.is_abstract() || may_be_abstract(flags, version), flags);
}

}  // namespace cortado
