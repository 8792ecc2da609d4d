// Slot code from the text of bytecode, without a VM.
#pragma once

#include <gtest/gtest.h>

#include "classfile/parser.h"
#include "slotcode/translator.h"
#include "support/arena.h"
#include "tests/classfile/class_builder.h"

namespace cortado {

class TranslationTest : public testing::Test {
 protected:
  const SlotCode& translated(const std::string& descriptor, std::string_view text,
                             uint16_t bits = kAccStatic) {
    ClassBuilder builder;
    builder.version(49).limits(8, 255).method(bits, "f:" + descriptor, text);
    const ParseResult parsed = parse_class_file(arena.copy<uint8_t>(builder.bytes()), arena);
    if (!parsed.ok()) fatal("{}", parsed.error.message);
    const MethodInfo& method = parsed.file->methods[0];
    return *translate({method.descriptor, method.flags, 0, probing}, *method.code, parsed.file->pool, arena);
  }

  Arena arena;
  Probing probing;
};

}  // namespace cortado
