#include "classfile/null_message.h"

#include <gtest/gtest.h>

#include "classfile/parser.h"
#include "classfile/stack_origins.h"
#include "tests/classfile/class_builder.h"

namespace cortado {
namespace {

// A method without variable names, whose instruction of interest comes just before a final return.
class Sample {
 public:
  explicit Sample(const std::string& code, uint16_t flags = kAccStatic)
      : bytes_(ClassBuilder().method(flags, "f:(J[I)V", code + " return").bytes()),
        file_(*parse_class_file(bytes_, arena_).file) {
    for (const Bytecode bytecode : Bytecodes(body().bytes)) {
      if (bytecode.opcode() != Opcode::k_return) last_ = bytecode.bci();
    }
  }

  std::string message() const {
    return explain_null_pointer(file_.methods[0], file_.pool, last_).value_or("none");
  }

  std::string_view origin(size_t depth) const {
    const std::optional<Bytecode> pusher = StackOrigins(body(), file_.pool, last_).origin(last_, depth);
    return pusher ? pusher->info().name : "unknown";
  }

 private:
  const Code& body() const { return *file_.methods[0].code; }

  Arena arena_;
  std::vector<uint8_t> bytes_;
  const ClassFile& file_;
  Bci last_{};
};

std::string length_of(std::string_view culprit) {
  return fmt::format("Cannot read the array length because \"{}\" is null", culprit);
}

TEST(StackOrigins, FollowValuesThroughShufflesAndCasts) {
  const Sample sample("aload_2 checkcast [I iconst_1 dup_x1 nop");
  EXPECT_EQ(sample.origin(0), "iconst_1");
  EXPECT_EQ(sample.origin(1), "aload_2");
  EXPECT_EQ(sample.origin(2), "iconst_1");
}

TEST(StackOrigins, ForgetOnlyWhatPathsDisagreeOn) {
  const Sample sample("aload_2 iconst_0 ifeq other iconst_1 goto end other: iconst_2 end: nop");
  EXPECT_EQ(sample.origin(0), "unknown");
  EXPECT_EQ(sample.origin(1), "aload_2");
}

TEST(NullMessage, CountsParametersAndNotSlots) {
  EXPECT_EQ(Sample("aload_2 arraylength").message(), length_of("<parameter2>"));
  EXPECT_EQ(Sample("aload_3 arraylength", kAccPublic).message(), length_of("<parameter2>"));
}

TEST(NullMessage, CallsAParameterLocalOnceItIsStoredTo) {
  EXPECT_EQ(Sample("aconst_null astore_2 aload_2 arraylength").message(), length_of("<local2>"));
}

TEST(NullMessage, FindsTheReceiverUnderWideArguments) {
  EXPECT_EQ(Sample("getstatic p/C.c:Lp/C; lload_0 aconst_null invokevirtual p/C.g:(J[Ljava/lang/String;)V")
                .message(),
            R"*(Cannot invoke "p.C.g(long, String[])" because "p.C.c" is null)*");
}

TEST(NullMessage, HasNothingToSayOfAnExceptionThatTheProgramMade) {
  EXPECT_EQ(Sample("new p/E invokespecial p/E.<init>:()V").message(), "none");
}

}  // namespace
}  // namespace cortado
