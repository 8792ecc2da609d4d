#include <algorithm>

#include "jdk/bind_native.h"
#include "jdk/native_linker.h"
#include "jni/native_call.h"
#include "runtime/linking/member_lookup.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class NativeTables : public VmTest {
 protected:
  std::span<Method> methods_of(std::string_view class_name) {
    return must(load_class(thread, boot_loader(), Symbol::intern(class_name)))->methods;
  }

  // A row with a wrong name or type would go unnoticed wherever libjava has the same native.
  void expect_all_declared(std::string_view class_name, NativeTable table) {
    for (const NativeMethod& native : table) {
      EXPECT_TRUE(std::ranges::any_of(methods_of(class_name),
                                      [&](const Method& method) {
                                        return method.flags.is_native() &&
                                               method.name.view() == native.name &&
                                               erased_shape(method) == native.shape;
                                      }))
          << class_name << "." << native.name << " " << native.shape;
    }
  }
};

TEST_F(NativeTables, NameOnlyNativeMethodsOfTheLibrary) {
#define NATIVES(class_name, table) expect_all_declared(class_name, table());
#include "jdk/natives.def"
#undef NATIVES
}

// No library of a Linux JDK has the first. The second serves a VM that passes bootstrap arguments lazily.
bool is_unreachable(const Method& method) {
  return method.name.view() == "discardOOB" || method.name.view() == "copyOutBootstrapArguments";
}

TEST_F(NativeTables, LeaveNoNativeOfJavaBaseUnlinked) {
  Method& list = *initialized_class("NativeHolders").find_method(Symbol::intern("list"));
  const Handle<ObjectArray> mirrors = thread.root(must(call_java(thread, list, {})).as_ref<ObjectArray>());
  std::vector<Class*> holders;
  for (int32_t i = 0; i < mirrors->length(); ++i)
    holders.push_back(static_cast<Mirror*>(mirrors->at(i))->mirrored());
  ASSERT_GT(holders.size(), 50U);

  // Initialisers load the JDK's libraries and register natives.
  std::erase_if(holders, [&](Class* cls) {
    if (initialize(thread, *cls).ok()) return false;
    thread.take_exception();
    EXPECT_EQ(cls->name.view(), "jdk/internal/invoke/NativeEntryPoint");
    return true;
  });
  for (const Class* cls : holders) {
    for (Method& method : cls->methods) {
      if (!method.flags.is_native() || is_signature_polymorphic(method) || is_unreachable(method)) continue;
      EXPECT_TRUE(jdk_native_linker().link(thread, method).ok()) << take_exception();
    }
  }
}

TEST_F(NativeTables, WinOverWhatLibjavaRegisters) {
  Method& arraycopy = *initialized_class("java/lang/System").find_method(Symbol::intern("arraycopy"));
  ASSERT_NE(arraycopy.native_function.load(), nullptr);
  must(jdk_native_linker().link(thread, arraycopy));
  EXPECT_EQ(arraycopy.native_invoker.load(), array_copy_natives()[0].invoker);
}

}  // namespace
}  // namespace cortado
