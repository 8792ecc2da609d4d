// Turns bytes into a ClassFile, with the format checks of JVMS 4.8.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "classfile/class_file.h"
#include "support/arena.h"

namespace cortado {

struct ParseOptions {
  // The name that the class must have, in internal form; empty if any will do.
  std::string_view expected_name = {};
  // Skips the checks that read every name or compare members in pairs. Bounds, indices and tags are
  // still checked.
  bool trusted = false;
  // Honours the annotations in VmAnnotation.
  bool privileged = false;
  uint16_t max_major_version = kJava17Version;
  bool enable_preview = false;
  SymbolOwner* symbols = &SymbolOwner::permanent();  // Must outlive the result.
};

struct ParseError {
  enum class Kind : uint8_t { kClassFormatError, kUnsupportedClassVersionError, kNoClassDefFoundError };

  Kind kind = Kind::kClassFormatError;
  std::string message;
};

struct ParseResult {
  const ClassFile* file = nullptr;  // In the arena; null on failure.
  ParseError error;

  bool ok() const { return file != nullptr; }
};

// The result points into `bytes`, which must outlive it.
[[nodiscard]] ParseResult parse_class_file(Bytes bytes, Arena& arena, const ParseOptions& options = {});

}  // namespace cortado
