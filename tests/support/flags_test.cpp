#include "support/flags.h"

#include <gtest/gtest.h>

namespace cortado {
namespace {

std::string error_of(std::string_view setting) {
  Flags flags;
  return apply_flag(flags, setting).value_or("accepted");
}

TEST(Flags, SizesTakeSuffixesAndRefuseOverflow) {
  EXPECT_EQ(parse_size("12"), 12U);
  EXPECT_EQ(parse_size("0x10k"), 16 * KiB);
  EXPECT_EQ(parse_size("3M"), 3 * MiB);
  EXPECT_EQ(parse_size("2t"), 2048 * GiB);
  for (const char* text : {"", "m", "-1", "1mb", "1.5g", "1 ", "16777216t", "18446744073709551616"}) {
    EXPECT_FALSE(parse_size(text)) << text;
  }
}

TEST(Flags, ASettingChangesItsFieldAndMarksItGiven) {
  Flags flags;
  for (const char* setting : {"-UseTLAB", "+VerifyHeap", "CompileThreshold=7", "MaxHeapSize=6g"})
    EXPECT_FALSE(apply_flag(flags, setting));
  EXPECT_FALSE(flags.UseTLAB);
  EXPECT_TRUE(flags.VerifyHeap);
  EXPECT_EQ(flags.CompileThreshold, 7U);
  EXPECT_EQ(flags.MaxHeapSize, 6 * GiB);
  EXPECT_TRUE(flags.given[static_cast<size_t>(Flag::UseTLAB)]);
  EXPECT_FALSE(flags.given[static_cast<size_t>(Flag::Inline)]);
}

TEST(Flags, AWrongSettingSaysWhy) {
  EXPECT_EQ(error_of("+UseTLB"), "Unrecognized VM option 'UseTLB'. Did you mean 'UseTLAB'?");
  EXPECT_EQ(error_of("UseTLAB=true"), "UseTLAB is a switch: write -XX:+UseTLAB or -XX:-UseTLAB");
  EXPECT_EQ(error_of("+NewSize"), "NewSize needs a value: write -XX:NewSize=<size>");
  EXPECT_EQ(error_of("NewRatio=two"), "NewRatio needs a number, not 'two'");
  EXPECT_EQ(error_of("MaxTenuringThreshold=16"),
            "MaxTenuringThreshold=16 is outside the allowed range 0 to 15");
  EXPECT_EQ(error_of("MaxHeapSize=33g"), "MaxHeapSize=33g is outside the allowed range 0 to 32G");
  EXPECT_EQ(error_of("StressGcEvery=4g"), "StressGcEvery=4g is outside the allowed range 0 to 4294967295");
}

TEST(Flags, EveryDefaultIsInRangeAndInTheHelp) {
  const std::string help = flags_help();
  for (const FlagDescription& flag : describe_flags(Flags())) {
    const std::string name(flag.name);
    EXPECT_EQ(error_of(flag.type == "bool" ? "+" + name : name + "=" + flag.value), "accepted");
    EXPECT_NE(help.find(flag.help), std::string::npos) << name;
  }
}

}  // namespace
}  // namespace cortado
