#include "runtime/reflection/boxing.h"

#include <iterator>

#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

struct BoxClass {
  constexpr explicit BoxClass(const char* name) : cls(name), value(cls, "value") {}

  KnownClass cls;
  KnownFieldBase value;
};

// In the order of BasicType.
constinit BoxClass box_classes[] = {
    BoxClass("java/lang/Boolean"), BoxClass("java/lang/Character"), BoxClass("java/lang/Float"),
    BoxClass("java/lang/Double"),  BoxClass("java/lang/Byte"),      BoxClass("java/lang/Short"),
    BoxClass("java/lang/Integer"), BoxClass("java/lang/Long"),
};

bool widens_to(BasicType from, BasicType to) {
  if (from == BasicType::kBoolean || !is_primitive(to)) return false;
  if (to == BasicType::kChar) return false;
  if (is_floating_point(to) != is_floating_point(from)) return is_floating_point(to);
  return size_in_bytes(to) > size_in_bytes(from);
}

}  // namespace

Result<Ref<Object>> box(Thread& thread, BasicType type, Value value) {
  if (type == BasicType::kVoid) return Ref<Object>();
  if (type == BasicType::kReference) return value.as_ref();
  BoxClass& box_class = box_classes[static_cast<size_t>(type)];
  Class* cls = TRY(box_class.cls.initialize(thread));
  const Ref<Object> object = TRY(new_instance(thread, *cls));
  store_value(object->address_of<std::byte>(box_class.value.offset()), type, value);
  return object;
}

std::optional<Primitive> unbox(Ref<Object> object) {
  if (!object) return std::nullopt;
  for (size_t i = 0; i < std::size(box_classes); ++i) {
    if (box_classes[i].cls.if_loaded() != object->cls()) continue;
    const auto type = static_cast<BasicType>(i);
    return Primitive{type, load_value(object->address_of<std::byte>(box_classes[i].value.offset()), type)};
  }
  return std::nullopt;
}

std::optional<Value> widen(Primitive from, BasicType to) {
  if (from.type == to) return from.value;
  if (!widens_to(from.type, to)) return std::nullopt;
  if (from.type == BasicType::kFloat) return static_cast<double>(from.value.as_float());
  const int64_t number = from.type == BasicType::kLong ? from.value.as_long() : from.value.as_int();
  switch (to) {
    case BasicType::kLong: return number;
    case BasicType::kFloat: return static_cast<float>(number);
    case BasicType::kDouble: return static_cast<double>(number);
    default: return from.value;
  }
}

Result<Value> widen_argument(Thread& thread, std::optional<Primitive> from, BasicType to) {
  const std::optional<Value> widened = from ? widen(*from, to) : std::nullopt;
  if (!widened) return raise(thread, Throwable::kIllegalArgumentException, "argument type mismatch");
  return *widened;
}

Result<Value> unbox_argument(Thread& thread, Handle<Object> argument, BasicType to) {
  if (!argument) return raise(thread, Throwable::kIllegalArgumentException);
  return widen_argument(thread, unbox(argument.get()), to);
}

}  // namespace cortado
