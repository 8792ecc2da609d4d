#include "runtime/reflection/reflected_members.h"

#include <vector>

#include "classfile/descriptor.h"
#include "runtime/heap/allocation.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/linking/linking.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/package_access.h"
#include "runtime/reflection/class_relations.h"
#include "runtime/reflection/java_values.h"
#include "runtime/threads/thread.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

// JVMS tables 4.5-A and 4.6-A.
constexpr uint16_t kCommonModifiers =
    kAccPublic | kAccPrivate | kAccProtected | kAccStatic | kAccFinal | kAccSynthetic;
constexpr uint16_t kFieldModifiers = kCommonModifiers | kAccVolatile | kAccTransient | kAccEnum;
constexpr uint16_t kMethodModifiers =
    kCommonModifiers | kAccSynchronized | kAccBridge | kAccVarargs | kAccNative | kAccAbstract | kAccStrict;

// The library's classes share these field names but no superclass that declares them, and each has
// only some of them.
struct ReflectedClass {
  constexpr explicit ReflectedClass(const char* class_name) : cls(class_name) {}

  KnownClass cls;
  KnownField<Mirror> holder{cls, "clazz"};
  KnownField<int32_t> slot{cls, "slot"};  // The index among the holder's methods or fields.
  KnownField<int32_t> modifiers{cls, "modifiers"};
  KnownField<Object> name{cls, "name"};
  KnownField<Object> signature{cls, "signature"};
  KnownField<Object> annotations{cls, "annotations"};
  KnownField<Mirror> type{cls, "type"};
  KnownField<Object> parameter_types{cls, "parameterTypes"};
  KnownField<Object> exception_types{cls, "exceptionTypes"};
  KnownField<Object> parameter_annotations{cls, "parameterAnnotations"};
};

constinit ReflectedClass method_class("java/lang/reflect/Method");
constinit ReflectedClass constructor_class("java/lang/reflect/Constructor");
constinit ReflectedClass field_class("java/lang/reflect/Field");
constinit ReflectedClass component_class("java/lang/reflect/RecordComponent");
constinit KnownField<Mirror> method_return_type{method_class.cls, "returnType"};
constinit KnownField<Object> method_annotation_default{method_class.cls, "annotationDefault"};
constinit KnownField<bool> field_trusted_final{field_class.cls, "trustedFinal"};
constinit KnownField<Object> component_accessor{component_class.cls, "accessor"};
constinit KnownField<Object> component_type_annotations{component_class.cls, "typeAnnotations"};

constinit KnownClass parameter_class{"java/lang/reflect/Parameter"};
constinit KnownMethod parameter_constructor{parameter_class, "<init>",
                                            "(Ljava/lang/String;ILjava/lang/reflect/Executable;I)V"};

ReflectedClass& class_of_executable(Ref<Object> executable) {
  return executable->cls() == method_class.cls.if_loaded() ? method_class : constructor_class;
}

// Takes a handle, so that the expression which makes `value` may move the object.
Result<void> fill(Handle<Object> object, KnownField<Object>& field, const Result<Ref<Object>>& value) {
  field.set(object.get(), TRY(value));
  return {};
}

// The handle belongs to the caller's scope.
Result<Handle<Object>> new_member(Thread& thread, ReflectedClass& kind, Class& holder,
                                  const MemberInfo& info) {
  Class* cls = TRY(kind.cls.initialize(thread));
  const Handle<Object> member = thread.root(TRY(new_instance(thread, *cls)));
  kind.holder.set(member.get(), holder.mirror());
  if (&kind != &constructor_class) TRY(fill(member, kind.name, intern_string(thread, info.name)));
  TRY(fill(member, kind.signature, optional_string(thread, holder.file->optional_utf8(info.signature))));
  TRY(fill(member, kind.annotations, optional_bytes(thread, info.annotations->declared)));
  return member;
}

Result<Ref<ObjectArray>> load_parameter_types(Thread& thread, const Method& method) {
  std::vector<Class*> types;
  for (const TypeDescriptor parameter : Parameters(method.descriptor.view())) {
    types.push_back(TRY(load_type_for(thread, *method.holder, parameter.text)));
  }
  return new_class_array(thread, types);
}

Result<Ref<ObjectArray>> load_exception_types(Thread& thread, const Method& method) {
  std::vector<Class*> types;
  for (const CpIndex index : method.info->exceptions) {
    types.push_back(TRY(load_class_for(thread, *method.holder, method.holder->file->pool.class_name(index))));
  }
  return new_class_array(thread, types);
}

Result<Ref<ObjectArray>> reflect_executables(Thread& thread, Class& cls, ReflectedClass& kind,
                                             bool public_only) {
  if (cls.file != nullptr) TRY(link_class(thread, cls));
  std::vector<Method*> chosen;
  for (Method& method : cls.methods) {
    if (method.name == sym::clinit || (method.name == sym::init) != (&kind == &constructor_class)) continue;
    if (!public_only || method.flags.is_public()) chosen.push_back(&method);
  }
  return build_array(thread, kind.cls, chosen.size(),
                     [&](size_t i) { return reflect_method(thread, *chosen[i]); });
}

Result<Ref<Object>> reflect_record_component(Thread& thread, Class& record, const RecordComponentInfo& info) {
  const Class* type = TRY(load_type_for(thread, record, info.descriptor.view()));
  const Handle<Object> component = TRY(new_member(thread, component_class, record, info));
  component_class.type.set(component.get(), type->mirror());
  TRY(fill(component, component_type_annotations, optional_bytes(thread, info.annotations->type)));
  SymbolOwner symbols;
  if (Method* accessor =
          record.find_method(info.name, symbols.intern(fmt::format("(){}", info.descriptor)))) {
    TRY(fill(component, component_accessor, reflect_method(thread, *accessor)));
  }
  return component.get();
}

}  // namespace

Result<Ref<Object>> reflect_method(Thread& thread, Method& method) {
  const HandleScope scope(thread);
  Class& holder = *method.holder;
  const Annotations& annotations = *method.info->annotations;
  ReflectedClass& kind = method.name == sym::init ? constructor_class : method_class;
  const Handle<Object> member = TRY(new_member(thread, kind, holder, *method.info));
  kind.slot.set(member.get(), static_cast<int32_t>(&method - holder.methods.data()));
  kind.modifiers.set(member.get(), method.flags.bits & kMethodModifiers);
  TRY(fill(member, kind.parameter_types, load_parameter_types(thread, method)));
  TRY(fill(member, kind.exception_types, load_exception_types(thread, method)));
  TRY(fill(member, kind.parameter_annotations, optional_bytes(thread, annotations.parameters)));
  if (&kind == &method_class) {
    const Class* returned = TRY(load_type_for(thread, holder, return_type(method.descriptor.view()).text));
    method_return_type.set(member.get(), returned->mirror());
    TRY(fill(member, method_annotation_default, optional_bytes(thread, annotations.default_value)));
  }
  return member.get();
}

Result<Ref<Object>> reflect_field(Thread& thread, Field& field) {
  const HandleScope scope(thread);
  Class& holder = *field.holder;
  const Class* type = TRY(load_type_for(thread, holder, field.descriptor.view()));
  const Handle<Object> member = TRY(new_member(thread, field_class, holder, *field.info));
  field_class.slot.set(member.get(), static_cast<int32_t>(&field - holder.fields.data()));
  field_class.modifiers.set(member.get(), field.flags.bits & kFieldModifiers);
  field_class.type.set(member.get(), type->mirror());
  field_trusted_final.set(member.get(), is_read_only(field));
  return member.get();
}

Result<Ref<ObjectArray>> reflect_declared_methods(Thread& thread, Class& cls, bool public_only) {
  return reflect_executables(thread, cls, method_class, public_only);
}

Result<Ref<ObjectArray>> reflect_declared_constructors(Thread& thread, Class& cls, bool public_only) {
  return reflect_executables(thread, cls, constructor_class, public_only);
}

Result<Ref<ObjectArray>> reflect_declared_fields(Thread& thread, Class& cls, bool public_only) {
  if (cls.file != nullptr) TRY(link_class(thread, cls));
  std::vector<Field*> chosen;
  for (Field& field : cls.fields) {
    if (field.info != nullptr && (!public_only || field.flags.is_public())) chosen.push_back(&field);
  }
  return build_array(thread, field_class.cls, chosen.size(),
                     [&](size_t i) { return reflect_field(thread, *chosen[i]); });
}

Result<Ref<ObjectArray>> reflect_record_components(Thread& thread, Class& cls) {
  if (cls.file == nullptr || !cls.file->has_record_attribute) return Ref<ObjectArray>();
  const std::span<const RecordComponentInfo> components = cls.file->record_components;
  return build_array(thread, component_class.cls, components.size(),
                     [&](size_t i) { return reflect_record_component(thread, cls, components[i]); });
}

Result<Ref<ObjectArray>> reflect_parameters(Thread& thread, Handle<Object> executable) {
  const Method& method = method_of_reflected(executable.get());
  if (!method.info->has_parameters_attribute()) return Ref<ObjectArray>();
  const ClassFile& file = *method.holder->file;
  const std::span<const MethodParameter> parameters = method.info->parameters;
  return build_array(thread, parameter_class, parameters.size(), [&](size_t i) -> Result<Ref<Object>> {
    const CpIndex name_index = parameters[i].name;
    const uint16_t flags = parameters[i].flags;
    if (name_index != kNoCpIndex && !file.pool.has(name_index, CpTag::kUtf8)) {
      return raise(thread, Throwable::kIllegalArgumentException, "Wrong type at constant pool index");
    }
    const Handle<String> name = thread.root(TRY(optional_string(thread, file.optional_utf8(name_index))));
    return parameter_constructor.construct(thread,
                                           {name, int32_t{flags}, executable, static_cast<int32_t>(i)});
  });
}

Method& method_of_reflected(Ref<Object> executable) {
  ReflectedClass& kind = class_of_executable(executable);
  return kind.holder.get(executable)->mirrored()->methods[kind.slot.get(executable)];
}

Field& field_of_reflected(Ref<Object> field) {
  return field_class.holder.get(field)->mirrored()->fields[field_class.slot.get(field)];
}

Ref<ObjectArray> parameter_types_of_reflected(Ref<Object> executable) {
  return class_of_executable(executable).parameter_types.get(executable).as<ObjectArray>();
}

bool is_reflected_field(Ref<Object> member) { return member->cls() == field_class.cls.if_loaded(); }

bool is_read_only(const Field& field) {
  return field.flags.is_final() &&
         (field.flags.is_static() || field.holder->is_hidden || is_record(*field.holder));
}

}  // namespace cortado
