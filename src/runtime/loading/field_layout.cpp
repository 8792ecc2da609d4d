#include "runtime/loading/field_layout.h"

#include <algorithm>
#include <array>

#include "support/bits.h"

namespace cortado {
namespace {

constexpr std::array<uint32_t, 4> kSizesWidestFirst = {8, 4, 2, 1};

void place(Field& field, uint32_t& end) {
  const uint32_t size = size_in_bytes(field.type);
  const uint32_t offset = align_up(end, size);
  field.offset = static_cast<ByteOffset>(offset);
  end = offset + size;
}

// Places the fields that `is_wanted` selects; those of one size stay in their order.
template <typename Predicate>
uint32_t pack(std::span<Field> fields, uint32_t end, Predicate is_wanted) {
  const auto next_of_size = [&](auto from, uint32_t size) {
    return std::find_if(from, fields.end(), [&](const Field& field) {
      return size_in_bytes(field.type) == size && is_wanted(field);
    });
  };
  std::array<std::span<Field>::iterator, kSizesWidestFirst.size()> next;
  for (size_t i = 0; i < next.size(); ++i) next[i] = next_of_size(fields.begin(), kSizesWidestFirst[i]);

  for (;;) {
    // If no field is aligned here, the narrowest needs the least padding.
    size_t chosen = next.size();
    for (size_t i = 0; i < next.size(); ++i) {
      if (next[i] == fields.end()) continue;
      chosen = i;
      if (is_aligned(end, kSizesWidestFirst[i])) break;
    }
    if (chosen == next.size()) return end;
    place(*next[chosen], end);
    next[chosen] = next_of_size(next[chosen] + 1, kSizesWidestFirst[chosen]);
  }
}

}  // namespace

uint32_t lay_out_instance_fields(std::span<Field> fields, uint32_t start) {
  uint32_t end = start;
  for (Field& field : fields) {
    if (field.info == nullptr) place(field, end);
  }
  return pack(fields, end,
              [](const Field& field) { return field.info != nullptr && !field.flags.is_static(); });
}

StaticLayout lay_out_static_fields(std::span<Field> fields, uint32_t start) {
  StaticLayout layout{static_cast<ByteOffset>(start), 0, start};
  for (Field& field : fields) {
    if (!field.flags.is_static() || field.type != BasicType::kReference) continue;
    place(field, layout.end);
    ++layout.reference_count;
  }
  layout.end = pack(fields, layout.end,
                    [](const Field& field) { return field.flags.is_static() && is_primitive(field.type); });
  return layout;
}

}  // namespace cortado
