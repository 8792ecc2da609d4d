// What Unsafe knows of classes: layouts, initialisation, instances and definition.
#include <algorithm>
#include <vector>

#include "jdk/bind_native.h"
#include "jni/instances.h"
#include "runtime/heap/strings.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/reflection/reflected_members.h"
#include "runtime/throwables.h"

namespace cortado {
namespace {

using Self = Ref<Object>;

template <bool kIsStatic>
Result<Field*> checked_field(Thread& thread, Ref<Object> reflected) {
  Field& field = field_of_reflected(reflected);
  if (field.flags.is_static() != kIsStatic) return raise(thread, Throwable::kIllegalArgumentException);
  return &field;
}

template <bool kIsStatic>
Result<int64_t> field_offset(Thread& thread, Self /*unsafe*/, Ref<Object> reflected) {
  return static_cast<int64_t>(TRY(checked_field<kIsStatic>(thread, reflected))->offset);
}

Result<Class*> static_field_base(Thread& thread, Self /*unsafe*/, Ref<Object> reflected) {
  return TRY(checked_field<true>(thread, reflected))->holder;
}

Result<int64_t> named_field_offset(Thread& thread, Self /*unsafe*/, Class* cls, Ref<String> name) {
  const std::string text = to_modified_utf8(name);
  const Field* field = cls->find_field(Symbol::find(text));
  if (field == nullptr)
    return raisef(thread, Throwable::kInternalError, "{} has no field {}", cls->name, text);
  return static_cast<int64_t>(field->offset);
}

Result<BasicType> element_type(Thread& thread, Class& cls) {
  if (cls.is_array()) return cls.component->primitive_type;
  return raisef(thread, Throwable::kIllegalArgumentException, "{} is not an array class", external_name(cls));
}

Result<int32_t> array_base_offset(Thread& thread, Self /*unsafe*/, Class* cls) {
  return static_cast<int32_t>(ArrayLayout::elements(TRY(element_type(thread, *cls))));
}

Result<int32_t> array_index_scale(Thread& thread, Self /*unsafe*/, Class* cls) {
  return static_cast<int32_t>(size_in_bytes(TRY(element_type(thread, *cls))));
}

bool should_be_initialized(Thread& /*thread*/, Self /*unsafe*/, Class* cls) { return !cls->is_initialized(); }

Result<void> ensure_initialized(Thread& thread, Self /*unsafe*/, Class* cls) {
  return initialize(thread, *cls);
}

Result<Ref<Object>> allocate_instance(Thread& thread, Self /*unsafe*/, Class* cls) {
  if (cls == nullptr) return raise(thread, Throwable::kNullPointerException);
  return instantiate(thread, *cls);
}

Result<Class*> define(Thread& thread, Self /*unsafe*/, Handle<String> name, Handle<ByteArray> array,
                      int32_t offset, int32_t length, Handle<Object> loader,
                      Handle<Object> protection_domain) {
  if (offset < 0 || length < 0 || offset > array->length() - length) {
    return raisef(thread, Throwable::kArrayIndexOutOfBoundsException,
                  "Array region {}..{} out of bounds for length {}", offset, int64_t{offset} + length,
                  array->length());
  }
  const auto first = array->elements().begin() + offset;
  const std::vector<uint8_t> bytes(first, first + length);
  SymbolOwner symbols;
  ClassDefinition definition;
  definition.bytes = bytes;
  definition.protection_domain = protection_domain;
  definition.source = "Unsafe.defineClass";
  if (name) {
    std::string internal_name = to_modified_utf8(name.get());
    std::ranges::replace(internal_name, '.', '/');
    definition.expected_name = symbols.intern(internal_name);
  }
  return define_class(thread, loader_data_of(loader.get()), definition);
}

}  // namespace

NativeTable unsafe_class_natives() {
  static constexpr NativeMethod kTable[] = {
      bind_native<field_offset<false>>("objectFieldOffset0"),
      bind_native<named_field_offset>("objectFieldOffset1"),
      bind_native<field_offset<true>>("staticFieldOffset0"),
      bind_native<static_field_base>("staticFieldBase0"),
      bind_native<array_base_offset>("arrayBaseOffset0"),
      bind_native<array_index_scale>("arrayIndexScale0"),
      bind_native<should_be_initialized>("shouldBeInitialized0"),
      bind_native<ensure_initialized>("ensureClassInitialized0"),
      bind_native<allocate_instance>("allocateInstance"),
      bind_native<define>("defineClass0"),
  };
  return kTable;
}

}  // namespace cortado
