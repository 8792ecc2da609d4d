// Which instruction pushed each slot of the operand stack, at one point of a method.
//
// The bytecode must be verified or trusted.
#pragma once

#include <bitset>
#include <cstddef>
#include <optional>
#include <vector>

#include "classfile/bytecode_reader.h"
#include "classfile/class_file.h"

namespace cortado {

class StackOrigins {
 public:
  // Follows the code only until it reaches `goal`.
  StackOrigins(const Code& code, const ConstantPool& pool, Bci goal);

  // What pushed the value that lies `depth` slots below the top before `user` runs. Casts and shuffles
  // pass a value on. Nothing if paths disagree, if the value is a caught throwable, or if `user` was not
  // reached.
  std::optional<Bytecode> origin(Bci user, size_t depth) const;
  // Whether nothing has been stored to `local` on the way to `user`.
  bool is_untouched(Bci user, uint16_t local) const;

  // The number of slots that an instruction takes from the stack.
  size_t popped_slots(const Bytecode& bytecode) const { return effect_of(bytecode).popped; }

 private:
  static constexpr size_t kTrackedLocals = 64;

  struct State {
    std::vector<std::optional<Bci>> stack;
    std::bitset<kTrackedLocals> stored;
  };

  struct Effect {
    size_t popped;
    size_t pushed;
  };

  Effect effect_of(const Bytecode& bytecode) const;
  State state_after(const Bytecode& bytecode) const;
  void follow(const Bytecode& bytecode);
  void flow_to(Bci target, const State& state);

  const Code& code_;
  const ConstantPool& pool_;
  std::vector<std::optional<State>> states_;  // By Bci.
  bool has_reached_more_ = true;
};

}  // namespace cortado
