// The blocks of bytecode that translation has reached, and those it has yet to translate.
//
// A subroutine is translated once for each jsr that calls it, so a block is a bytecode index
// together with a context: the chain of jsr instructions that led to it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <queue>
#include <vector>

#include "classfile/class_file.h"
#include "slotcode/code_builder.h"
#include "slotcode/operand_stack.h"

namespace cortado {

class BlockQueue {
 public:
  struct Block {
    Bci bci;
    bool is_handler;
    uint32_t context;
    CodeBuilder::Label label;
    uint32_t first_type;
    uint32_t depth;

    // Translation goes in bytecode order as far as it can.
    bool operator<(const Block& other) const {
      return bci != other.bci ? bci > other.bci : other.is_handler && !is_handler;
    }
  };

  BlockQueue(const Code& bytecode, CodeBuilder& code, OperandStack& stack);

  bool is_jump_target(Bci bci) const { return numbers_[raw(bci)] != 0; }

  // The label of a block in the current context, which is entered with the current operand stack.
  CodeBuilder::Label label_of(Bci bci);
  // The handlers that cover a bytecode, then `last_resort`, as a set of the code builder.
  uint16_t handlers_of(Bci bci, std::optional<CodeBuilder::Label> last_resort);

  // Binds the next block's label and restores its context and operand stack.
  std::optional<Block> begin_next();

  // Switches to the context of a jsr.
  void enter_subroutine(Bci start, Bci return_bci);
  void note_return_address(uint16_t local);
  // Switches to the context that a ret returns to.
  Bci leave_subroutine(uint16_t local);
  // Whether expanding subroutines has gone past the limits.
  bool is_too_large() const;

 private:
  struct Context {
    uint32_t parent = 0;
    Bci start{};
    Bci return_bci{};
    int32_t address_local = -1;
    std::vector<CodeBuilder::Label> labels;
  };

  // Bytecodes from `start` to before `end` have the same handlers.
  struct HandlerRange {
    uint32_t context = 0;
    uint32_t start = 0;
    uint32_t end = 0;
    uint16_t set = 0;
  };

  CodeBuilder::Label label_of(uint32_t number, Bci bci, bool is_handler);

  const Code& bytecode_;
  CodeBuilder& code_;
  OperandStack& stack_;
  std::vector<uint32_t> numbers_;          // For each bytecode index, its number as a jump target.
  std::vector<uint32_t> handler_numbers_;  // For each row of the exception table.
  uint32_t block_count_ = 1;
  std::vector<Context> contexts_{1};
  std::map<std::pair<uint32_t, Bci>, uint32_t> context_numbers_;  // By parent and return address.
  uint32_t context_ = 0;
  std::priority_queue<Block> pending_;
  std::vector<BasicType> types_;
  HandlerRange last_range_;
};

}  // namespace cortado
