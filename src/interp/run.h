// The consecutive instructions that one handler executes. More than one make a superinstruction,
// which saves dispatches and hands each result to the next instruction in a register.
//
// Every instruction has a handler for the run that starts with it, so jumps may lead anywhere.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "slotcode/slot_code.h"

namespace cortado {

struct Run {
  static constexpr uint32_t kLongest = 3;

  static Run of(Form form);
  // The longest that starts at `index` and is made of frequent pairs.
  static Run at(const SlotCode& code, uint32_t index);

  bool operator==(const Run&) const = default;
  uint32_t hash() const;
  std::string name() const;

  std::array<Form, kLongest> forms{};
  // For each instruction, a bit for each input that is the result of the one before.
  std::array<uint8_t, kLongest> forwarded{};
  // The same for the one before that.
  std::array<uint8_t, kLongest> forwarded_past{};
  uint8_t length = 0;
};

}  // namespace cortado
