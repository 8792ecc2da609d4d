#include "probes/disassembler.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

namespace cortado {
namespace {

MachineInstruction decode(const std::vector<uint8_t>& bytes) {
  std::string error;
  static const Disassembler* const disassembler = Disassembler::open(error);
  EXPECT_EQ(error, "");
  return disassembler->decode(bytes, 0x1000);
}

TEST(Disassembler, GivesTheTextAndOperandsOfTheFirstInstruction) {
  const MachineInstruction store = decode({0x41, 0xc7, 0x44, 0xf6, 0x0c, 0x2a, 0, 0, 0, 0xc3});
  EXPECT_STREQ(store.text, "mov dword ptr [r14+rsi*8+0xc], 0x2a");
  EXPECT_EQ(store.length, 9U);
  EXPECT_EQ(store.immediate, 42U);
  EXPECT_TRUE(store.memory && store.memory->base == 14 && store.memory->has_index &&
              store.memory->displacement == 12);
  EXPECT_EQ(store.target, std::nullopt);
}

TEST(Disassembler, ResolvesRelativeAddresses) {
  EXPECT_EQ(decode({0x75, 0xfc}).target, 0xffeU);
  EXPECT_STREQ(decode({0x75, 0xfc}).mnemonic, "jnz");
  EXPECT_EQ(decode({0x8b, 0x05, 0x10, 0, 0, 0}).data_address, 0x1016U);
}

TEST(Disassembler, SkipsOneByteOfWhatIsNoInstruction) {
  for (const MachineInstruction& bad : {decode({0x06}), decode({0xe8, 0x00})}) {
    EXPECT_STREQ(bad.text, "(bad)");
    EXPECT_EQ(bad.length, 1U);
  }
}

TEST(Disassembler, SaysWhichLibraryIsMissing) {
  std::string error;
  EXPECT_EQ(Disassembler::open(error, "libZydis.so.0.0"), nullptr);
  EXPECT_THAT(error, testing::HasSubstr("needs the Zydis library"));
  EXPECT_EQ(Disassembler::open(error, "libc.so.6"), nullptr);
  EXPECT_EQ(error, "libc.so.6 lacks functions of Zydis");
}

}  // namespace
}  // namespace cortado
