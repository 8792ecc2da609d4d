#include "runtime/invoke/handle_intrinsics.h"

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

class HandleIntrinsicsTest : public VmTest {
 protected:
  Method* intrinsic(std::string_view name, std::string_view descriptor) {
    Class& method_handle = initialized_class("java/lang/invoke/MethodHandle");
    return handle_intrinsic_for(*method_handle.find_method(Symbol::intern(name)), Symbol::intern(descriptor));
  }
};

TEST_F(HandleIntrinsicsTest, SignaturesThatEraseAlikeShareAMethod) {
  Method* method = intrinsic("invokeBasic", "(Z[IJ)C");
  EXPECT_EQ(method->descriptor.view(), "(ILjava/lang/Object;J)I");
  EXPECT_EQ(intrinsic("invokeBasic", "(SLjava/lang/String;J)I"), method);
  EXPECT_NE(intrinsic("invokeBasic", "(F[IJ)C"), method);
  EXPECT_NE(intrinsic("linkToStatic", "(Z[IJ)C"), method);
}

TEST_F(HandleIntrinsicsTest, OnlyInvokeBasicHasAReceiver) {
  EXPECT_EQ(intrinsic("invokeBasic", "(DLjava/lang/Object;)V")->argument_count, 3);
  EXPECT_EQ(intrinsic("linkToVirtual", "(DLjava/lang/Object;)V")->argument_count, 2);
}

TEST_F(HandleIntrinsicsTest, InvokeExactIsNotOne) { EXPECT_EQ(intrinsic("invokeExact", "()V"), nullptr); }

}  // namespace
}  // namespace cortado
