#include "runtime/reflection/reflected_members.h"

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using ReflectedMembersTest = VmTest;

TEST_F(ReflectedMembersTest, EachMemberLeadsBackToItself) {
  Class& cls = initialized_class("java/util/HashMap");
  for (Method& method : cls.methods) {
    EXPECT_EQ(&method_of_reflected(must(reflect_method(thread, method))), &method) << method.name.view();
  }
  for (Field& field : cls.fields) {
    EXPECT_EQ(&field_of_reflected(must(reflect_field(thread, field))), &field) << field.name.view();
  }
}

TEST_F(ReflectedMembersTest, InitialisersAreNotAmongTheMethods) {
  Class& cls = initialized_class("Reflected");
  EXPECT_EQ(must(reflect_declared_methods(thread, cls, false))->length(), 3);
  EXPECT_EQ(must(reflect_declared_methods(thread, cls, true))->length(), 1);
  EXPECT_EQ(must(reflect_declared_constructors(thread, cls, false))->length(), 1);
}

TEST_F(ReflectedMembersTest, InjectedFieldsStayHidden) {
  Class& cls = initialized_class("java/lang/invoke/MemberName");
  ASSERT_GT(cls.fields.size(), cls.file->fields.size());
  EXPECT_EQ(must(reflect_declared_fields(thread, cls, false))->length(), std::ssize(cls.file->fields));
}

TEST_F(ReflectedMembersTest, OnlyFinalsOfRecordsAndStaticFinalsAreReadOnly) {
  Class& cls = initialized_class("Reflected");
  EXPECT_TRUE(is_read_only(*cls.find_field(Symbol::intern("CONSTANT"))));
  EXPECT_FALSE(is_read_only(*cls.find_field(Symbol::intern("plain"))));
  EXPECT_TRUE(is_read_only(*initialized_class("Reflected$Pair").find_field(Symbol::intern("left"))));
}

TEST_F(ReflectedMembersTest, OnlyARecordHasComponents) {
  EXPECT_EQ(must(reflect_record_components(thread, initialized_class("Reflected$Pair")))->length(), 2);
  EXPECT_FALSE(must(reflect_record_components(thread, initialized_class("Reflected"))));
}

}  // namespace
}  // namespace cortado
