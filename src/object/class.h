// A loaded class, interface, array type or primitive type. Its vtable follows it in memory.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>

#include "classfile/class_file.h"
#include "object/field.h"
#include "object/layout.h"
#include "object/lookup_cache.h"
#include "object/method.h"
#include "object/object.h"
#include "support/bits.h"
#include "support/symbol.h"

namespace cortado {

class ClassGroup;
class LoaderData;
struct ClassLinkage;

// How the collector finds an object's size and references.
enum class Shape : uint8_t {
  kInstance,
  kMirror,  // Also holds the static fields of the class it stands for.
  kSoftReference,
  kWeakReference,
  kFinalReference,
  kPhantomReference,
  kObjectArray,
  kPrimitiveArray,
};

enum class ClassState : uint8_t { kLoaded, kLinked, kInitializing, kInitialized, kErroneous };

class alignas(kClassAlignment) Class {
 public:
  static constexpr int kDisplaySize = 8;
  static constexpr uint8_t kNotInDisplay = 0xff;

  bool is_interface() const { return flags.is_interface(); }
  bool is_array() const { return shape >= Shape::kObjectArray; }
  bool is_primitive() const { return primitive_type != BasicType::kReference; }
  bool is_initialized() const { return state.load(std::memory_order_acquire) == ClassState::kInitialized; }

  // Whether a value of this type may be assigned to `other`. Never collects and never loads.
  bool is_subtype_of(const Class& other) const {
    if (other.display_index != kNotInDisplay) return display[other.display_index] == &other;
    return this == &other || is_secondary_subtype_of(other);
  }
  // Leaves its answer in the lookup cache.
  bool is_secondary_subtype_of(const Class& other) const;

  // Drops the answers about classes that are being unloaded.
  void forget_unreached_types() const;

  // Where a subtype's display has this class, which is not a secondary one.
  uint32_t display_offset() const {
    return static_cast<uint32_t>(reinterpret_cast<uintptr_t>(&display[display_index]) -
                                 reinterpret_cast<uintptr_t>(this));
  }

  std::span<Method*> vtable() { return {reinterpret_cast<Method**>(this + 1), vtable_length}; }
  Mirror* mirror() const { return static_cast<Mirror*>(decode(*mirror_cell)); }

  // Among the members that this class itself declares. A null descriptor matches any.
  Field* find_field(Symbol field_name, Symbol descriptor = {}) const;
  Method* find_method(Symbol method_name, Symbol descriptor = {}) const;

  size_t array_size(int32_t length) const {
    return align_up(instance_size + (static_cast<size_t>(length) << element_shift), kObjectAlignment);
  }

  // What the collector and machine code read comes first.
  Shape shape = Shape::kInstance;
  uint8_t element_shift = 0;  // Arrays: log2 of the element size.
  // The depth below Object, for a class or an array of classes that is shallow enough. Interfaces,
  // arrays of them, and deeper classes are secondary: checks against those use the lookup cache.
  uint8_t display_index = kNotInDisplay;
  std::atomic<bool> is_watched{false};  // Marking reports its instances; see gc/gc_client.h.
  uint32_t instance_size = 0;           // Aligned bytes; for arrays, the offset of the first element.
  // The reference fields of an instance, inherited ones too, in rising order. For the reference
  // shapes, `referent` is left out.
  std::span<const ByteOffset> ref_offsets;
  mutable std::atomic<LookupCache*> lookup_cache{LookupCache::empty()};
  Class* component = nullptr;  // Arrays: the element type, which may be primitive.
  HeapRef* mirror_cell = nullptr;
  uint32_t mirror_size = 0;  // Aligned bytes, static fields included.
  ByteOffset static_refs_offset{};
  uint32_t static_ref_count = 0;
  uint32_t vtable_length = 0;
  const Class* display[kDisplaySize] = {};  // Primary supertypes by depth, itself included.

  Symbol name;  // Internal form: java/lang/String, [I, int.
  AccessFlags flags;
  BasicType primitive_type = BasicType::kReference;  // For int.class and the like.
  std::atomic<ClassState> state{ClassState::kLoaded};
  bool is_hidden = false;
  bool has_finalizer = false;
  Class* super = nullptr;        // Object for interfaces and arrays.
  std::span<Class*> interfaces;  // Direct ones.
  std::span<Field> fields;       // Declared ones in class-file order, then injected ones.
  std::span<Method> methods;     // In class-file order.
  std::atomic<Class*> array_class{nullptr};
  const ClassFile* file = nullptr;  // Null for arrays and primitives.
  LoaderData* loader = nullptr;
  ClassGroup* group = nullptr;  // Owns its memory: the loader, unless the class is unloaded on its own.
  Class* next_in_group = nullptr;
  ClassLinkage* linkage = nullptr;  // The run-time constant pool and what else linking keeps.
};

inline size_t size_of(Object* object, const Class& cls) {
  if (cls.is_array()) return cls.array_size(static_cast<Array*>(object)->length());
  if (cls.shape == Shape::kMirror) return static_cast<Mirror*>(object)->mirrored()->mirror_size;
  return cls.instance_size;
}

}  // namespace cortado
