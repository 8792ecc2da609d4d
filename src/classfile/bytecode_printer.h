// Bytecode as text, for people.
#pragma once

#include <string>

#include "classfile/bytecode_reader.h"
#include "classfile/constant_pool.h"

namespace cortado {

// In UTF-8, as within a Java string literal. Names too may hold any character.
std::string escaped(std::string_view modified_utf8);

// One instruction of verified code, on one line of UTF-8, with what its pool index stands for and
// without its own index: `invokevirtual java/lang/String.charAt:(I)C`, `ldc "a\n"`, `ifeq 12`.
std::string to_text(const Bytecode& bytecode, const ConstantPool& pool);

}  // namespace cortado
