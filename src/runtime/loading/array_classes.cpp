#include "runtime/loading/array_classes.h"

#include <array>
#include <bit>

#include "classfile/descriptor.h"
#include "runtime/known.h"
#include "runtime/loading/class_builder.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/mirrors.h"
#include "runtime/modules/modules.h"
#include "support/image_memory.h"
#include "support/symbols.h"

namespace cortado {
namespace {

// All written once, during boot.
SAVED_IN_IMAGE std::array<Class*, kBasicTypeCount> primitive_classes{};
SAVED_IN_IMAGE std::span<Class*> array_interfaces;

Class& allocate_ready_class(const Class& neighbour, std::span<Method* const> vtable) {
  ClassGroup& group = *neighbour.group;
  Class& cls = allocate_class(*neighbour.loader, group, *group.arena().make<ClassLinkage>(), vtable);
  cls.linkage->package = neighbour.linkage->package;
  cls.linkage->nest_host = &cls;
  cls.state = ClassState::kInitialized;
  return cls;
}

Result<Class*> create_primitive_class(Thread& thread, BasicType type) {
  Class& cls = allocate_ready_class(*known::object.if_loaded(), {});
  cls.name = Symbol::intern(java_name(type));
  cls.flags = {kAccPublic | kAccFinal | kAccAbstract};
  cls.primitive_type = type;
  cls.display_index = 0;
  cls.display[0] = &cls;
  TRY(create_mirror(thread, cls));
  return &cls;
}

Symbol array_name_of(const Class& component) {
  if (component.is_primitive())
    return Symbol::intern(fmt::format("[{}", descriptor_char(component.primitive_type)));
  return component.group->symbols().intern(component.is_array() ? fmt::format("[{}", component.name)
                                                                : fmt::format("[L{};", component.name));
}

// Below Object, an array's primary supertypes are the arrays of those of its component.
Result<void> fill_display(Thread& thread, Class& array) {
  const Class& component = *array.component;
  array.display[0] = array.super;
  for (uint8_t depth = 1; depth < Class::kDisplaySize; ++depth) {
    const Class* ancestor = component.display[depth - 1];
    if (ancestor == &component) {
      array.display[depth] = &array;
      array.display_index = depth;
    } else if (ancestor != nullptr) {
      array.display[depth] = TRY(array_class_of(thread, const_cast<Class&>(*ancestor)));
    }
  }
  return {};
}

Result<Class*> create_array_class(Thread& thread, Class& component) {
  Class& object = *known::object.if_loaded();
  Class& array = allocate_ready_class(component, object.vtable());
  const BasicType element = component.primitive_type;
  array.shape = component.is_primitive() ? Shape::kPrimitiveArray : Shape::kObjectArray;
  array.element_shift = std::countr_zero(size_in_bytes(element));
  array.instance_size = static_cast<uint32_t>(ArrayLayout::elements(element));
  array.component = &component;
  array.name = array_name_of(component);
  array.flags = {static_cast<uint16_t>((component.flags.bits & kAccPublic) | kAccFinal | kAccAbstract)};
  array.super = &object;
  array.interfaces = array_interfaces;
  TRY(fill_display(thread, array));
  TRY(create_mirror(thread, array));
  return &array;
}

}  // namespace

Result<void> create_primitive_classes(Thread& thread) {
  array_interfaces = boot_loader().arena().make_array<Class*>(2);
  array_interfaces[0] = TRY(load_class(thread, boot_loader(), sym::java_lang_Cloneable));
  array_interfaces[1] = TRY(load_class(thread, boot_loader(), sym::java_io_Serializable));
  for (size_t i = 0; i < kBasicTypeCount; ++i) {
    const auto type = static_cast<BasicType>(i);
    if (type == BasicType::kReference) continue;
    primitive_classes[i] = TRY(create_primitive_class(thread, type));
    if (type != BasicType::kVoid) TRY(array_class_of(thread, *primitive_classes[i]));
  }
  return {};
}

Class& primitive_class(BasicType type) { return *primitive_classes[static_cast<size_t>(type)]; }

Class& primitive_array_class(BasicType element) {
  return *primitive_class(element).array_class.load(std::memory_order_relaxed);
}

Result<Class*> array_class_of(Thread& thread, Class& component) {
  Class* known = component.array_class.load(std::memory_order_acquire);
  if (known != nullptr) return known;
  DCHECK(component.primitive_type != BasicType::kVoid);
  Class* made = TRY(create_array_class(thread, component));
  // Of racing threads, the losers drop their class before anything has seen it.
  return component.array_class.compare_exchange_strong(known, made) ? made : known;
}

}  // namespace cortado
