// Gives fields their offsets.
//
// Fields are packed without gaps: wherever the next offset falls, the widest field that is aligned
// there comes next. So narrow fields fill the space between a superclass's end and the first long.
#pragma once

#include <cstdint>
#include <span>

#include "object/field.h"

namespace cortado {

// Places the instance fields from `start` on, injected ones first and in their order. Returns their
// end, which is not aligned.
uint32_t lay_out_instance_fields(std::span<Field> fields, uint32_t start);

struct StaticLayout {
  ByteOffset references;  // They come first, side by side.
  uint32_t reference_count;
  uint32_t end;
};
// `start` is aligned for a reference.
StaticLayout lay_out_static_fields(std::span<Field> fields, uint32_t start);

}  // namespace cortado
