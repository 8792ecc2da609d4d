#include "classfile/bytecode_reader.h"

#include <gtest/gtest.h>

#include "tests/classfile/code_assembler.h"

namespace cortado {
namespace {

using enum Opcode;

class BytecodeReader : public testing::Test {
 protected:
  Bytecode decode(std::string_view text, uint16_t bci = 0) {
    PoolBuilder pool;
    code_ = CodeAssembler::assemble(pool, text).instructions.bytes;
    return {code_, Bci{bci}};
  }

  std::vector<uint8_t> code_;
};

TEST(Opcodes, EachRowSitsAtItsByte) {
#define OPCODE(name, byte, operands, stack, effects) EXPECT_EQ(opcode_name(k_##name), #name);
#include "classfile/opcodes.def"
#undef OPCODE
}

TEST(Opcodes, StackEffectsCountSlots) {
  EXPECT_EQ(opcode_info(k_lshl).popped_slots, 3);
  EXPECT_EQ(opcode_info(k_lshl).pushed_slots, 2);
  EXPECT_EQ(opcode_info(k_dup2_x1).pushed_slots, 5);
  EXPECT_FALSE(opcode_info(k_getfield).has_fixed_stack_effect);
  EXPECT_TRUE(opcode_info(k_idiv).can_throw());
  EXPECT_FALSE(opcode_info(k_fdiv).can_throw());
  EXPECT_FALSE(opcode_info(k_goto_w).falls_through());
}

TEST_F(BytecodeReader, FindsImpliedExplicitAndWideLocals) {
  EXPECT_EQ(decode("dload_3").local_index(), 3);
  EXPECT_EQ(decode("astore_2").local_index(), 2);
  EXPECT_EQ(decode("iload 200").local_index(), 200);
  const Bytecode wide = decode("wide lstore 300");
  EXPECT_EQ(wide.opcode(), k_lstore);
  EXPECT_EQ(wide.local_index(), 300);
  EXPECT_EQ(wide.length(), 4U);
}

TEST_F(BytecodeReader, ImmediatesAreSigned) {
  EXPECT_EQ(decode("iconst_m1").immediate(), -1);
  EXPECT_EQ(decode("iconst_5").immediate(), 5);
  EXPECT_EQ(decode("lconst_1").immediate(), 1);
  EXPECT_EQ(decode("fconst_2").immediate(), 2);
  EXPECT_EQ(decode("dconst_0").immediate(), 0);
  EXPECT_EQ(decode("bipush -128").immediate(), -128);
  EXPECT_EQ(decode("sipush -300").immediate(), -300);
  EXPECT_EQ(decode("iinc 1 -2").immediate(), -2);
  EXPECT_EQ(decode("wide iinc 300 -1000").immediate(), -1000);
}

TEST_F(BytecodeReader, ReadsPoolAndArrayOperands) {
  EXPECT_EQ(decode("ldc #200").pool_index(), CpIndex{200});
  EXPECT_EQ(decode("getfield #300").pool_index(), CpIndex{300});
  EXPECT_EQ(decode("newarray 11").element_type(), BasicType::kLong);
  EXPECT_EQ(decode("multianewarray [[[I 2").dimensions(), 2);
}

TEST_F(BytecodeReader, BranchesAreRelativeToTheirInstruction) {
  EXPECT_EQ(decode("nop back: nop ifeq back", 2).branch_target(), Bci{1});
  EXPECT_EQ(decode("nop goto_w end end: return", 1).branch_target(), Bci{6});
}

TEST_F(BytecodeReader, SwitchesAreAlignedAtEveryPosition) {
  std::string padding;
  for (uint16_t bci = 0; bci < 4; ++bci, padding += "nop ") {
    const Bytecode dense = decode(padding + "tableswitch b -1=a,0=b a: nop b: return", bci);
    EXPECT_EQ(dense.next_bci(), Bci{24});
    EXPECT_EQ(dense.switch_table().size(), 2U);
    EXPECT_EQ(dense.switch_table()[0].key, -1);
    EXPECT_EQ(dense.switch_table()[0].target(), Bci{24});
    EXPECT_EQ(dense.switch_table().default_target(), Bci{25});

    const Bytecode sparse = decode(padding + "lookupswitch a 5=a,900=b a: nop b: return", bci);
    EXPECT_EQ(sparse.next_bci(), Bci{28});
    EXPECT_EQ(sparse.switch_table()[1].key, 900);
    EXPECT_EQ(sparse.switch_table()[1].target(), Bci{29});
  }
}

TEST_F(BytecodeReader, NoPrefixOfAnInstructionIsDecodable) {
  for (const char* text :
       {"sipush 1", "wide iinc 1 1", "wide ret 1", "a: tableswitch a 0=a", "a: lookupswitch a 0=a"}) {
    decode(text);
    EXPECT_TRUE(is_decodable(code_, 0)) << text;
    for (size_t size = 0; size < code_.size(); ++size)
      EXPECT_FALSE(is_decodable(Bytes(code_).first(size), 0)) << text;
  }
}

TEST(Decodable, RefusesUnknownOpcodesAndImpossibleTables) {
  EXPECT_FALSE(is_decodable(ByteWriter().u1(202).bytes, 0));
  EXPECT_FALSE(is_decodable(ByteWriter().u1(0xc4).u1(0x60).u2(0).bytes, 0));
  EXPECT_FALSE(is_decodable(ByteWriter().u4(0xaa000000).u4(0).u4(1).u4(0).u4(0).bytes, 0));
  EXPECT_FALSE(is_decodable(ByteWriter().u4(0xaa000000).u4(0).u4(INT32_MIN).u4(INT32_MAX).u4(0).bytes, 0));
  EXPECT_FALSE(is_decodable(ByteWriter().u4(0xab000000).u4(0).u4(-1).u8(0).bytes, 0));
}

}  // namespace
}  // namespace cortado
