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

// Of a java.lang.reflect.Method or Constructor. Never collects.
Method& method_of_reflected(Ref<Object> executable);
// Of a java.lang.reflect.Field. Never collects.
Field& field_of_reflected(Ref<Object> field);

}  // namespace cortado
