#include "runtime/invoke/method_types.h"

#include <string>
#include <vector>

#include "classfile/descriptor.h"
#include "runtime/heap/strings.h"
#include "runtime/invoke/library.h"
#include "runtime/linking/access.h"
#include "runtime/loading/package_access.h"
#include "runtime/reflection/java_values.h"
#include "runtime/threads/thread.h"
#include "support/symbols.h"

namespace cortado {
namespace {

constinit KnownClass method_type_class{"java/lang/invoke/MethodType"};
constinit KnownField<Object> return_type_field{method_type_class, "rtype"};
constinit KnownField<ObjectArray> parameter_types_field{method_type_class, "ptypes"};
constinit KnownMethod find_method_type{known::method_handle_natives, "findMethodHandleType",
                                       "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;"};

void append_descriptor(std::string& descriptor, Ref<Object> mirror) {
  const Class& cls = *mirror.as<Mirror>()->mirrored();
  if (cls.is_primitive()) {
    descriptor += descriptor_char(cls.primitive_type);
  } else if (cls.is_array()) {
    descriptor += cls.name.view();
  } else {
    descriptor.append("L").append(cls.name.view()).append(";");
  }
}

}  // namespace

Result<Class*> resolve_type(Thread& thread, Class& owner, std::string_view descriptor) {
  Class* type = TRY(load_type_for(thread, owner, descriptor));
  if (!type->is_primitive()) TRY(check_class_access(thread, owner, *type));
  return type;
}

Result<Ref<Object>> make_method_type(Thread& thread, Class& owner, Symbol descriptor) {
  std::vector<Class*> parameters;
  for (const TypeDescriptor parameter : Parameters(descriptor.view())) {
    parameters.push_back(TRY(resolve_type(thread, owner, parameter.text)));
  }
  const Class* returned = TRY(resolve_type(thread, owner, return_type(descriptor.view()).text));

  HandleScope scope(thread);
  const Handle<ObjectArray> parameter_types = scope.root(TRY(new_class_array(thread, parameters)));
  return TRY(find_method_type.call(thread, {scope.root(returned->mirror()), parameter_types})).as_ref();
}

Symbol descriptor_of_type(Ref<Object> type, SymbolOwner& symbols) {
  if (type->cls()->name == sym::java_lang_String) return symbols.intern(to_modified_utf8(type.as<String>()));
  std::string descriptor;
  if (type->cls()->shape == Shape::kMirror) {
    append_descriptor(descriptor, type);
  } else {
    const Ref<ObjectArray> parameters = parameter_types_field.get(type);
    descriptor += '(';
    for (int32_t i = 0; i < parameters->length(); ++i) append_descriptor(descriptor, parameters->at(i));
    descriptor += ')';
    append_descriptor(descriptor, return_type_field.get(type));
  }
  return symbols.intern(descriptor);
}

}  // namespace cortado
