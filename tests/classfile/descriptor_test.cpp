#include "classfile/descriptor.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

TEST(Names, FieldNamesExcludeOnlySeparators) {
  for (const char* name : {"x", "a b-c", "<x>", "1"}) EXPECT_TRUE(is_valid_field_name(name)) << name;
  for (const char* name : {"", "a.b", "a;", "[a", "a/b"}) EXPECT_FALSE(is_valid_field_name(name)) << name;
}

TEST(Names, OnlyInitialisersHaveAngleBrackets) {
  for (const char* name : {"m", "<init>", "<clinit>", "lambda$0"})
    EXPECT_TRUE(is_valid_method_name(name)) << name;
  for (const char* name : {"", "<other>", "a>", "a<", "a/b"})
    EXPECT_FALSE(is_valid_method_name(name)) << name;
}

TEST(Names, ClassNamesHaveNoEmptyPart) {
  for (const char* name : {"C", "p/q/C", "p/C$1"}) EXPECT_TRUE(is_valid_class_name(name)) << name;
  for (const char* name : {"", "/C", "p/", "p//C", "p.C", "C;", "[I"})
    EXPECT_FALSE(is_valid_class_name(name)) << name;
  EXPECT_TRUE(is_valid_class_or_array_name("[Lp/C;"));
  EXPECT_FALSE(is_valid_class_or_array_name("[p/C"));
}

TEST(Descriptors, FieldDescriptorsAreExactlyOneType) {
  for (const char* text : {"I", "[[Z", "Lp/C;", "[LC;"}) EXPECT_TRUE(is_valid_field_descriptor(text)) << text;
  for (const char* text : {"", "V", "[V", "[", "II", "L;", "Lopen", "Lp/;", "La.b;", "X"}) {
    EXPECT_FALSE(is_valid_field_descriptor(text)) << text;
  }
  EXPECT_TRUE(is_valid_field_descriptor(std::string(255, '[') + "I"));
  EXPECT_FALSE(is_valid_field_descriptor(std::string(256, '[') + "I"));
}

TEST(Descriptors, CheckingAMethodCountsItsSlots) {
  EXPECT_EQ(check_method_descriptor("()V"), 0U);
  EXPECT_EQ(check_method_descriptor("(IJ[DLp/C;D)[I"), 7U);
  for (const char* text : {"", "I", "(", "()", "(V)V", "(I", "()VV", "()II", "(LC)V"}) {
    EXPECT_FALSE(is_valid_method_descriptor(text)) << text;
  }
}

TEST(Descriptors, ParametersMayHoldParentheses) {
  const std::string_view descriptor = "(J[[La)b;Z)Lc)V;";
  std::string seen;
  for (const auto [type, text] : Parameters(descriptor))
    seen += std::string(java_name(type)) + "=" + std::string(text) + " ";
  EXPECT_EQ(seen, "long=J reference=[[La)b; boolean=Z ");
  EXPECT_EQ(return_type(descriptor).text, "Lc)V;");
  EXPECT_EQ(return_type("()V").type, BasicType::kVoid);
  EXPECT_EQ(parameter_count(descriptor), 3U);
  EXPECT_EQ(argument_slot_count(descriptor), 4U);
}

TEST(Descriptors, ConvertToOtherSpellings) {
  EXPECT_EQ(class_name_in("Lp/C;"), "p/C");
  EXPECT_EQ(class_name_in("[Lp/C;"), "[Lp/C;");
  EXPECT_EQ(package_name_of("p/q/C"), "p/q");
  EXPECT_EQ(package_name_of("C"), "");
  EXPECT_EQ(to_binary_name("p/q/C$D"), "p.q.C$D");
  EXPECT_EQ(to_source_type_name("[[Lp/C;"), "p.C[][]");
  EXPECT_EQ(to_source_type_name("[J"), "long[]");
}

TEST(BasicTypes, AgreeWithTheirDescriptors) {
  for (const char letter : std::string_view("ZCFDBSIJLV"))
    EXPECT_EQ(descriptor_char(basic_type_of(letter)), letter);
  EXPECT_EQ(basic_type_of('['), BasicType::kReference);
  EXPECT_EQ(size_in_bytes(BasicType::kReference), 4U);
  EXPECT_EQ(size_in_bytes(BasicType::kChar), 2U);
  EXPECT_EQ(computational_type(BasicType::kBoolean), BasicType::kInt);
  EXPECT_EQ(computational_type(BasicType::kVoid), BasicType::kVoid);
}

}  // namespace
}  // namespace cortado
