#include "runtime/loading/special_classes.h"

#include <algorithm>

#include "support/text.h"

namespace cortado {
namespace {

// The first of these are where object/layout.h says they are.
constexpr InjectedField kClassFields[] = {
    {"vm_class", "I"}, {"protection_domain", "Ljava/lang/Object;"}, {"signers", "[Ljava/lang/Object;"}};
constexpr InjectedField kMemberNameFields[] = {{"vm_target", "I"}, {"vm_index", "I"}};
constexpr InjectedField kClassLoaderFields[] = {{"vm_loader", "J"}};
constexpr InjectedField kModuleFields[] = {{"vm_module", "J"}};

constexpr SpecialClass kSpecialClasses[] = {
    {"java/lang/Class", Shape::kMirror, kClassFields, MetadataLink::kMirroredClass},
    {"java/lang/ClassLoader", Shape::kInstance, kClassLoaderFields, MetadataLink::kLoaderData},
    {"java/lang/Module", Shape::kInstance, kModuleFields},
    {"java/lang/Throwable", Shape::kInstance, {}, MetadataLink::kBacktrace},
    {"java/lang/invoke/MemberName", Shape::kInstance, kMemberNameFields, MetadataLink::kMember},
    {"java/lang/ref/SoftReference", Shape::kSoftReference},
    {"java/lang/ref/WeakReference", Shape::kWeakReference},
    {"java/lang/ref/FinalReference", Shape::kFinalReference},
    {"java/lang/ref/PhantomReference", Shape::kPhantomReference},
};

constexpr std::string_view kValueClasses[] = {"String",  "Boolean", "Character", "Byte",  "Short",
                                              "Integer", "Long",    "Float",     "Double"};

}  // namespace

const SpecialClass* find_special_class(Symbol name) {
  const SpecialClass* found = std::ranges::find(kSpecialClasses, name.view(), &SpecialClass::name);
  return found != std::end(kSpecialClasses) ? found : nullptr;
}

bool has_trusted_final_fields(Symbol name) {
  std::string_view rest = name.view();
  if (!take_prefix(rest, "java/lang/")) return false;
  return rest.starts_with("invoke/") || std::ranges::find(kValueClasses, rest) != std::end(kValueClasses);
}

}  // namespace cortado
