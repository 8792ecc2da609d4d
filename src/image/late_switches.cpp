#include "image/late_switches.h"

#include "image/saved_vm.h"
#include "runtime/execution/site_linking.h"
#include "runtime/known.h"

namespace cortado {
namespace {

// Only their own static fields hold what their initialisers make.
constexpr const char* kReaders[] = {"java/lang/invoke/InnerClassLambdaMetafactory",
                                    "java/util/Arrays$LegacyMergeSort", "sun/security/util/Debug",
                                    "sun/security/util/FilePermCompat"};

constinit KnownClass reflection_factory{"jdk/internal/reflect/ReflectionFactory"};
constinit KnownField<bool> has_read_switches{reflection_factory, "initted"};

bool names(const Class& cls, Symbol other) {
  const ConstantPool& pool = cls.file->pool;
  for (uint16_t i = 1; i < pool.size(); ++i) {
    if (pool.tag(CpIndex{i}) == CpTag::kClass && pool.class_name(CpIndex{i}) == other) return true;
  }
  return false;
}

// Linked sites take it for granted that the class is initialised, so their methods are translated afresh.
void forget_initialization(Class& cls) {
  cls.state = ClassState::kLinked;
  for_each_method([&](Method& method) {
    if (method.slot_code != nullptr && names(*method.holder, cls.name)) forget_slot_code(method);
  });
}

}  // namespace

void forget_late_switches() {
  for (const char* name : kReaders) {
    Class* cls = KnownClass(name).if_loaded();
    if (cls != nullptr && cls->is_initialized()) forget_initialization(*cls);
  }
  has_read_switches.set(has_read_switches.statics(), false);
}

}  // namespace cortado
