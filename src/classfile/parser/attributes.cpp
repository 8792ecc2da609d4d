#include "classfile/parser/attributes.h"

#include "classfile/parser/vm_annotations.h"

namespace cortado {
namespace {

enum class HowOften : uint8_t { kOnce, kAny };

struct Row {
  std::string_view name;
  uint8_t places;
  uint16_t since;
  HowOften how_often;
};

constexpr Row kRows[] = {
#define ATTRIBUTE(name, places, since, how_often) {#name, places, since, HowOften::how_often},
#include "classfile/parser/attributes.def"
#undef ATTRIBUTE
};
static_assert(std::size(kRows) <= 32, "for_each_attribute keeps one bit per row");

const Row* find_row(std::string_view name, AttributePlace place) {
  for (const Row& row : kRows) {
    if ((row.places & place) != 0 && row.name == name) return &row;
  }
  return nullptr;
}

// Few declarations have annotations, so the rest share one empty set.
Annotations& own_annotations(Arena& arena, MemberInfo& declaration) {
  if (declaration.annotations.present == nullptr) declaration.annotations.present = arena.make<Annotations>();
  return *declaration.annotations.present;
}

}  // namespace

Result<void> for_each_attribute(ParseContext& context, ByteReader& in, AttributePlace place,
                                AttributeVisitor visit) {
  uint32_t seen = 0;
  for (uint16_t count = in.u2(); count > 0; --count) {
    const CpIndex name = TRY(context.expect(in.index(), CpTag::kUtf8, "an attribute's name"));
    const uint32_t length = in.u4();
    ByteReader body(in.bytes(length));
    if (in.truncated()) return context.reject("Truncated attribute");
    const Row* row = find_row(context.pool.utf8_text(name), place);
    if (row == nullptr || !context.is_at_least(row->since)) continue;

    const uint32_t bit = 1U << (row - kRows);
    if ((seen & bit) != 0 && row->how_often == HowOften::kOnce) {
      return context.reject("Multiple {} attributes", row->name);
    }
    seen |= bit;
    const bool ok = visit(static_cast<Attribute>(row - kRows), body).ok();
    // What goes wrong after reading past the end is only a symptom of that.
    if (body.truncated() || (ok && body.remaining() != 0)) {
      return context.reject("Wrong {} attribute length {}", row->name, length);
    }
    if (!ok) return Thrown{};
  }
  return {};
}

Result<void> read_common_attribute(ParseContext& context, Attribute attribute, ByteReader& body,
                                   MemberInfo& declaration) {
  using enum Attribute;
  const auto keep = [&](Bytes Annotations::* part) {
    return own_annotations(context.arena, declaration).*part = body.bytes(body.remaining());
  };
  switch (attribute) {
    case kSignature:
      declaration.signature = TRY(context.expect(body.index(), CpTag::kUtf8, "a signature"));
      break;
    case kSynthetic: declaration.flags.bits |= kAccSynthetic; break;
    case kDeprecated: break;
    case kRuntimeVisibleAnnotations: {
      const Bytes annotations = keep(&Annotations::declared);
      if (context.options.privileged)
        declaration.vm_annotations = find_vm_annotations(context.pool, annotations);
      break;
    }
    case kRuntimeVisibleTypeAnnotations: keep(&Annotations::type); break;
    case kRuntimeVisibleParameterAnnotations: keep(&Annotations::parameters); break;
    case kAnnotationDefault: keep(&Annotations::default_value); break;
    default: body.bytes(body.remaining());
  }
  return {};
}

}  // namespace cortado
