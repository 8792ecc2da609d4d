#include "runtime/invoke/member_names.h"

#include "object/method_area.h"
#include "runtime/invoke/interface_dispatcher.h"
#include "runtime/invoke/method_types.h"
#include "runtime/linking/dispatch.h"
#include "tests/vm_fixture.h"

namespace cortado {
namespace {

constinit KnownClass member_name{"java/lang/invoke/MemberName"};
constinit KnownMethod new_member_name{member_name, "<init>",
                                      "(BLjava/lang/Class;Ljava/lang/String;Ljava/lang/Object;)V"};
constinit KnownMethod describe{member_name, "toString", "()Ljava/lang/String;"};

class MemberNamesTest : public VmTest {
 protected:
  Handle<Object> unresolved(ReferenceKind kind, std::string_view class_name, std::string_view name,
                            std::string_view descriptor) {
    Class& cls = initialized_class(class_name);
    const Handle<Object> type = thread.root(must(make_method_type(thread, cls, Symbol::intern(descriptor))));
    const Handle<Object> text = thread.root(must(new_string(thread, name)));
    return thread.root(must(new_member_name.construct(
        thread, {static_cast<int32_t>(kind), thread.root(cls.mirror()), text, type})));
  }
  // Returns what the library makes of the resolved name.
  std::string resolve(Handle<Object> member) {
    must(resolve_member_name(thread, member, {}));
    return to_modified_utf8(must(describe.call(thread, {member})).as_ref<String>());
  }
  Method& declared(std::string_view class_name, std::string_view name) {
    return *initialized_class(class_name).find_method(Symbol::intern(name));
  }
};

TEST_F(MemberNamesTest, AVirtualMethodHasItsVtableIndex) {
  const Handle<Object> member = unresolved(ReferenceKind::kInvokeVirtual, "java/util/Stack", "size", "()I");
  EXPECT_EQ(resolve(member), "java.util.Vector.size()int/invokeVirtual");
  EXPECT_EQ(index_of_member_name(member.get()), declared("java/util/Vector", "size").vtable_index);
}

TEST_F(MemberNamesTest, AMethodOfAFinalClassNeedsNoDispatch) {
  EXPECT_EQ(resolve(unresolved(ReferenceKind::kInvokeVirtual, "java/lang/String", "length", "()I")),
            "java.lang.String.length()int/invokeSpecial");
}

TEST_F(MemberNamesTest, AnInterfaceMethodHasTheSelectorOfTheReferencedInterface) {
  const Handle<Object> member = unresolved(ReferenceKind::kInvokeInterface, "java/util/Queue", "size", "()I");
  EXPECT_EQ(resolve(member), "java.util.Collection.size()int/invokeInterface");
  EXPECT_EQ(from_low_address<InterfaceSelector>(index_of_member_name(member.get())),
            &selector_for(initialized_class("java/util/Queue"), declared("java/util/Collection", "size")));
}

TEST_F(MemberNamesTest, AMethodOfObjectIsVirtualEvenThroughAnInterface) {
  EXPECT_EQ(resolve(unresolved(ReferenceKind::kInvokeInterface, "java/lang/Runnable", "hashCode", "()I")),
            "java.lang.Object.hashCode()int/invokeVirtual");
}

TEST_F(MemberNamesTest, AnInterfaceMethodThroughAClassHasADispatcher) {
  const Handle<Object> member = unresolved(ReferenceKind::kInvokeVirtual, "java/util/ArrayList", "stream",
                                           "()Ljava/util/stream/Stream;");
  EXPECT_EQ(resolve(member), "java.util.ArrayList.stream()Stream/invokeSpecial");
  const Method& dispatcher = interface_dispatcher_for(declared("java/util/Collection", "stream"));
  EXPECT_EQ(method_of_member_name(member.get()), &dispatcher);
}

TEST_F(MemberNamesTest, OnlyASpeculativeLookupFailsQuietly) {
  const Handle<Object> member = unresolved(ReferenceKind::kInvokeStatic, "java/lang/Math", "absent", "()V");
  EXPECT_FALSE(must(resolve_member_name(thread, member, {.is_speculative = true})));
  EXPECT_FALSE(resolve_member_name(thread, member, {}).ok());
  EXPECT_EQ(take_exception(), "java.lang.NoSuchMethodError: 'void java.lang.Math.absent()'");
}

TEST_F(MemberNamesTest, TheKindMustFitTheMethod) {
  EXPECT_FALSE(resolve_member_name(
                   thread, unresolved(ReferenceKind::kInvokeStatic, "java/lang/String", "length", "()I"), {})
                   .ok());
  EXPECT_EQ(take_exception(),
            "java.lang.IncompatibleClassChangeError: Expected static method 'int java.lang.String.length()'");
}

}  // namespace
}  // namespace cortado
