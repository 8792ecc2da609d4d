#include "runtime/reflection/boxing.h"

#include <map>

#include "tests/vm_fixture.h"

namespace cortado {
namespace {

using BoxingTest = VmTest;

TEST(Widening, AllowsExactlyTheConversionsOfTheLanguage) {
  // JLS 5.1.2, with the identities added.
  const std::map<char, std::string_view> allowed = {{'Z', "Z"},     {'B', "BSIJFD"}, {'S', "SIJFD"},
                                                    {'C', "CIJFD"}, {'I', "IJFD"},   {'J', "JFD"},
                                                    {'F', "FD"},    {'D', "D"}};
  for (const auto& [from, targets] : allowed) {
    for (const char to : std::string_view("ZBSCIJFDLV")) {
      EXPECT_EQ(widen({basic_type_of(from), 0}, basic_type_of(to)).has_value(),
                targets.find(to) != std::string_view::npos)
          << from << " to " << to;
    }
  }
}

TEST(Widening, KeepsTheSign) {
  EXPECT_EQ(widen({BasicType::kByte, -3}, BasicType::kLong).value_or(0).as_long(), -3);
  EXPECT_EQ(widen({BasicType::kChar, 0xffff}, BasicType::kLong).value_or(0).as_long(), 0xffff);
  EXPECT_EQ(widen({BasicType::kFloat, -1.5F}, BasicType::kDouble).value_or(0).as_double(), -1.5);
}

TEST(Widening, RoundsALongToFloatInOneStep) {
  // By way of a double this would be a tie, and round down.
  const int64_t just_above_a_tie = (int64_t{1} << 60) + (int64_t{1} << 36) + 1;
  EXPECT_EQ(widen({BasicType::kLong, just_above_a_tie}, BasicType::kFloat).value_or(0).as_float(),
            0x1.000002p60F);
}

TEST_F(BoxingTest, EachPrimitiveSurvivesItsBox) {
  const std::pair<std::string_view, Primitive> cases[] = {
      {"java/lang/Boolean", {BasicType::kBoolean, 1}}, {"java/lang/Character", {BasicType::kChar, 0xfffe}},
      {"java/lang/Float", {BasicType::kFloat, -0.0F}}, {"java/lang/Double", {BasicType::kDouble, 1e300}},
      {"java/lang/Byte", {BasicType::kByte, -128}},    {"java/lang/Short", {BasicType::kShort, -2}},
      {"java/lang/Integer", {BasicType::kInt, -7}},    {"java/lang/Long", {BasicType::kLong, INT64_MIN}}};
  for (const auto& [class_name, primitive] : cases) {
    const Ref<Object> boxed = must(box(thread, primitive.type, primitive.value));
    EXPECT_EQ(boxed->cls()->name.view(), class_name);
    const Primitive unboxed = unbox(boxed).value_or(Primitive{BasicType::kVoid, 0});
    EXPECT_EQ(unboxed.type, primitive.type);
    EXPECT_EQ(unboxed.value.bits(), primitive.value.bits()) << class_name;
  }
}

TEST_F(BoxingTest, OnlyABoxIsAPrimitiveArgument) {
  const Handle<Object> text = thread.root(must(new_string(thread, "1")));
  EXPECT_FALSE(unbox_argument(thread, text, BasicType::kInt).ok());
  EXPECT_EQ(take_exception(), "java.lang.IllegalArgumentException: argument type mismatch");
  EXPECT_FALSE(unbox_argument(thread, nullptr, BasicType::kInt).ok());
  EXPECT_EQ(take_exception(), "java.lang.IllegalArgumentException");
}

}  // namespace
}  // namespace cortado
