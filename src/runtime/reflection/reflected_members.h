// Methods and fields to and from the objects of java.lang.reflect.
#pragma once

#include "object/class.h"
#include "object/ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// A new java.lang.reflect.Method, or a Constructor for <init>. Loads the types it mentions.
Result<Ref<Object>> reflect_method(Thread& thread, Method& method);
// A new java.lang.reflect.Field.
Result<Ref<Object>> reflect_field(Thread& thread, Field& field);

// What `cls` declares, in the order of its class file. These link the class.
Result<Ref<ObjectArray>> reflect_declared_methods(Thread& thread, Class& cls, bool public_only);
Result<Ref<ObjectArray>> reflect_declared_constructors(Thread& thread, Class& cls, bool public_only);
Result<Ref<ObjectArray>> reflect_declared_fields(Thread& thread, Class& cls, bool public_only);

// Null if the class file lacks the attribute.
Result<Ref<ObjectArray>> reflect_record_components(Thread& thread, Class& cls);
Result<Ref<ObjectArray>> reflect_parameters(Thread& thread, Handle<Object> executable);

// Of a java.lang.reflect.Method or Constructor. Never collects.
Method& method_of_reflected(Ref<Object> executable);
// Of a java.lang.reflect.Field. Never collects.
Field& field_of_reflected(Ref<Object> field);
// The Class[] that a Method or Constructor holds. Never collects.
Ref<ObjectArray> parameter_types_of_reflected(Ref<Object> executable);
bool is_reflected_field(Ref<Object> member);

// Whether the library must refuse to write the field, even once it is made accessible.
bool is_read_only(const Field& field);

}  // namespace cortado
