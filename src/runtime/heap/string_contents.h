// How a java.lang.String stores its text.
//
// Invariant: text that fits Latin-1 is stored that way, so equal strings have equal contents.
#pragma once

#include <cstdint>
#include <string_view>

#include "object/ref.h"

namespace cortado {

enum class Coder : int8_t { kLatin1, kUtf16 };

struct StringContents {
  bool operator==(const StringContents&) const = default;

  std::string_view bytes;
  Coder coder;
};

// Points into the heap, so it is valid only until the next collection.
StringContents contents_of(Ref<String> string);

}  // namespace cortado
