#include <algorithm>

#include "jdk/bind_native.h"
#include "jdk/native_linker.h"
#include "jni/native_call.h"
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

TEST_F(NativeTables, LeaveNoNativeOfTheCoreClassesUnlinked) {
  for (const char* class_name :
       {"java/lang/Object", "java/lang/Class", "java/lang/System", "java/lang/Thread", "java/lang/Runtime",
        "jdk/internal/misc/Unsafe", "jdk/internal/misc/ScopedMemoryAccess", "jdk/internal/misc/VM",
        "jdk/internal/misc/CDS", "jdk/internal/perf/Perf", "jdk/internal/vm/vector/VectorSupport"}) {
    for (Method& method : methods_of(class_name)) {
      if (!method.flags.is_native()) continue;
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
