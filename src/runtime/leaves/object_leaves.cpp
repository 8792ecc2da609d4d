// The hottest natives of Object, Class, Reference and reflect.Array.
#include "runtime/heap/allocation.h"
#include "runtime/known.h"
#include "runtime/leaves/bind_leaf.h"
#include "runtime/leaves/move_elements.h"
#include "runtime/reflection/class_relations.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

template <int kWidth>
OrDecline<Object*> clone(This<Object> object) {
  Class& cls = *object->cls();
  if (!cls.is_array()) {
    const Class* cloneable = known::cloneable.if_loaded();
    if (cloneable == nullptr || !cls.is_subtype_of(*cloneable) || cls.has_finalizer) return kDecline;
  }
  const size_t size = size_of(object.pointer, cls);
  Object* copy = try_allocate_object(*Thread::current(), cls, size).get();
  if (copy == nullptr) return kDecline;
  constexpr ByteOffset kBody{Header::kSize};
  auto* body = copy->address_of<HeapRef>(kBody);
  move_elements<kWidth>(body, object->address_of<HeapRef>(kBody), size - Header::kSize);
  // A large copy may be born in the old generation.
  if (cls.shape != Shape::kPrimitiveArray) dirty_cards(body, (size - Header::kSize) / sizeof(HeapRef));
  return copy;
}

bool is_assignable_from(This<Class> cls, Class* other) {
  return cls->is_primitive() || other->is_primitive() ? cls.pointer == other
                                                      : other->is_subtype_of(*cls.pointer);
}
bool is_interface(This<Class> cls) { return cls->is_interface(); }
bool is_array(This<Class> cls) { return cls->is_array(); }
bool is_primitive(This<Class> cls) { return cls->is_primitive(); }
bool is_hidden(This<Class> cls) { return cls->is_hidden; }
Class* superclass(This<Class> cls) { return cls->is_interface() ? nullptr : cls->super; }
int32_t modifiers(This<Class> cls) { return source_modifiers(*cls.pointer); }

constinit KnownClass reference_class{"java/lang/ref/Reference"};
constinit KnownField<Object> referent{reference_class, "referent"};

bool refers_to(This<Object> reference, Nullable<Object> object) {
  return referent.get(reference.pointer).get() == object.pointer;
}

OrDecline<int32_t> array_length(Object* array) {
  if (!array->cls()->is_array()) return kDecline;
  return static_cast<Array*>(array)->length();
}

OrDecline<Object*> make_array(Class* component, int32_t length) {
  Class* array_class = component->array_class.load(std::memory_order_acquire);
  if (array_class == nullptr) return kDecline;
  Object* array = try_new_array(*Thread::current(), *array_class, length).get();
  if (array == nullptr) return kDecline;
  return array;
}

template <int kWidth>
constexpr std::array kObject = {bind_leaf<clone<kWidth>, kWidth>("clone")};

constexpr std::array kClass = {
    bind_leaf<is_assignable_from>("isAssignableFrom"),
    bind_leaf<is_interface>("isInterface"),
    bind_leaf<is_array>("isArray"),
    bind_leaf<is_primitive>("isPrimitive"),
    bind_leaf<is_hidden>("isHidden"),
    bind_leaf<superclass>("getSuperclass"),
    bind_leaf<modifiers>("getModifiers"),
};

constexpr std::array kReference = {bind_leaf<refers_to>("refersTo0")};
constexpr std::array kReflectedArray = {bind_leaf<array_length>("getLength"),
                                        bind_leaf<make_array>("newArray")};

}  // namespace

LeafTable object_leaves() { return uses_avx2() ? kObject<kAvx2> : kObject<kSse2>; }
LeafTable class_leaves() { return kClass; }
LeafTable reference_leaves() { return kReference; }
LeafTable reflected_array_leaves() { return kReflectedArray; }

}  // namespace cortado
