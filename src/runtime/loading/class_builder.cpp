#include "runtime/loading/class_builder.h"

#include <algorithm>

#include "classfile/descriptor.h"
#include "runtime/linking/vtable.h"
#include "runtime/loading/class_linkage.h"
#include "runtime/loading/field_layout.h"
#include "runtime/loading/loader_tables.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/special_classes.h"
#include "runtime/modules/modules.h"
#include "runtime/throwables.h"
#include "support/symbols.h"

namespace cortado {
namespace {

void describe(Method& method, const MethodInfo& info, bool is_in_hidden_class) {
  method.info = &info;
  method.name = info.name;
  method.descriptor = info.descriptor;
  method.flags = info.flags;
  method.is_hidden = is_in_hidden_class || info.vm_annotations.has(VmAnnotation::kHidden);
  method.argument_count = info.flags.is_static() ? 0 : 1;
  Parameters::Iterator parameter(info.descriptor.view());
  for (; parameter != Parameters::End{}; ++parameter) ++method.argument_count;
  method.return_type = parameter.return_type().type;
}

std::span<Method> make_methods(const ClassBlueprint& blueprint) {
  const std::span<const MethodInfo> infos = blueprint.file.methods;
  const std::span<Method> methods = blueprint.group.arena().make_array<Method>(infos.size());
  for (size_t i = 0; i < infos.size(); ++i) describe(methods[i], infos[i], blueprint.is_hidden);
  return methods;
}

bool trusts_instance_finals(const Class& cls) {
  const bool is_record = cls.file->has_record_attribute && cls.super->name == sym::java_lang_Record;
  return cls.is_hidden || is_record || (cls.loader->is_boot() && has_trusted_final_fields(cls.name));
}

// Natives write these final fields: System.setIn, setOut and setErr, and CallSite.setTarget.
bool is_written_by_native(const Class& cls, Symbol field) {
  if (field.view() == "target") return cls.name.view() == "java/lang/invoke/CallSite";
  return cls.name == sym::java_lang_System &&
         (field.view() == "in" || field.view() == "out" || field.view() == "err");
}

void make_fields(Class& cls, std::span<const InjectedField> injected_fields) {
  Arena& arena = cls.group->arena();
  const std::span<const FieldInfo> infos = cls.file->fields;
  cls.fields = arena.make_array<Field>(infos.size() + injected_fields.size());
  const bool trusts_finals = trusts_instance_finals(cls);
  auto next = cls.fields.begin();
  for (const FieldInfo& info : infos) {
    const bool is_trusted =
        (info.flags.is_static() || trusts_finals) && !is_written_by_native(cls, info.name);
    *next++ = {.holder = &cls,
               .info = &info,
               .name = info.name,
               .descriptor = info.descriptor,
               .flags = info.flags,
               .type = info.type(),
               .is_stable = info.vm_annotations.has(VmAnnotation::kStable),
               .is_trusted_final = info.flags.is_final() && is_trusted,
               .offset = {}};
  }
  for (const InjectedField& injected : injected_fields) {
    Field& field = *next++;
    field.holder = &cls;
    field.name = Symbol::intern(injected.name);
    field.descriptor = Symbol::intern(injected.descriptor);
    field.flags = {kAccPrivate | kAccSynthetic};
    field.type = basic_type_of(injected.descriptor[0]);
  }
  cls.linkage->fields = MemberIndex(cls.fields.first(infos.size()), arena);
}

bool is_instance_reference(const Field& field) {
  return field.type == BasicType::kReference && !field.flags.is_static();
}

std::span<const ByteOffset> list_references(const Class& cls) {
  if (cls.super == nullptr) return {};
  const std::span<const ByteOffset> inherited = cls.super->ref_offsets;
  // The direct subclasses of Reference are where `referent` stops being an ordinary field.
  const bool hides_referent =
      cls.shape != cls.super->shape && cls.super->name == sym::java_lang_ref_Reference;
  const size_t own_count = std::ranges::count_if(cls.fields, is_instance_reference);
  if (own_count == 0 && !hides_referent) return inherited;

  const std::span<ByteOffset> offsets =
      cls.group->arena().make_array<ByteOffset>(inherited.size() + own_count);
  const ByteOffset hidden =
      hides_referent ? cls.super->find_field(Symbol::intern("referent"))->offset : ByteOffset{};
  const auto own = std::remove_copy(inherited.begin(), inherited.end(), offsets.begin(), hidden);
  auto end = own;
  for (const Field& field : cls.fields) {
    if (is_instance_reference(field)) *end++ = field.offset;
  }
  std::sort(own, end);
  return {offsets.begin(), end};
}

void lay_out_instances(Class& cls) {
  const SpecialClass* special = cls.loader->is_boot() ? find_special_class(cls.name) : nullptr;
  const SpecialClass ordinary{.name = {},
                              .shape = cls.super != nullptr ? cls.super->shape : Shape::kInstance};
  const SpecialClass& treatment = special != nullptr ? *special : ordinary;
  cls.shape = treatment.shape;
  cls.linkage->metadata_link = special != nullptr || cls.super == nullptr ? treatment.metadata_link
                                                                          : cls.super->linkage->metadata_link;
  cls.is_watched = cls.linkage->metadata_link != MetadataLink::kNone;
  make_fields(cls, treatment.injected_fields);
  const uint32_t start = cls.super != nullptr ? cls.super->linkage->fields_end : Header::kSize;
  cls.linkage->fields_end = lay_out_instance_fields(cls.fields, start);
  cls.instance_size = align_up(cls.linkage->fields_end, kObjectAlignment);
  cls.ref_offsets = list_references(cls);
}

void fill_display(Class& cls) {
  uint32_t depth = 0;
  if (cls.super != nullptr) {
    std::ranges::copy(cls.super->display, cls.display);
    depth = cls.super->display_index + 1;
  }
  if (cls.is_interface() || depth >= Class::kDisplaySize) return;
  cls.display_index = static_cast<uint8_t>(depth);
  cls.display[depth] = &cls;
}

bool needs_finalization(const Class& cls) {
  if (cls.is_interface()) return false;
  const Method* finalize = cls.linkage->methods.find(sym::finalize, sym::void_descriptor);
  if (finalize == nullptr || finalize->vtable_index == Method::kNoVtableIndex) {
    return cls.super != nullptr && cls.super->has_finalizer;
  }
  // One byte of code can only be `return`.
  const Code* code = finalize->info->code;
  return code == nullptr || code->bytes.size() > 1;
}

void note_default_methods(Class& cls) {
  cls.linkage->declares_default_methods =
      cls.is_interface() && std::ranges::any_of(cls.methods, [](const Method& method) {
        return !method.flags.has_any(kAccAbstract | kAccStatic);
      });
  cls.linkage->inherits_default_methods = std::ranges::any_of(cls.interfaces, [](const Class* interface) {
    return interface->linkage->declares_default_methods || interface->linkage->inherits_default_methods;
  });
}

// Only the JDK's loaders count, or any class could gain the privilege by its choice of superclass.
bool is_magic_accessor(const Class& cls) {
  const LoaderKind kind = cls.loader->tables->kind;
  if (cls.super == nullptr || (kind != LoaderKind::kBoot && kind != LoaderKind::kReflection)) return false;
  return cls.super->linkage->is_magic_accessor ||
         (kind == LoaderKind::kBoot && cls.name.view() == "jdk/internal/reflect/MagicAccessorImpl");
}

}  // namespace

Class& allocate_class(LoaderData& loader, ClassGroup& group, ClassLinkage& linkage,
                      std::span<Method* const> vtable) {
  auto* cls = new (group.arena().allocate(sizeof(Class) + vtable.size_bytes(), alignof(Class))) Class;
  cls->loader = &loader;
  cls->group = &group;
  group.add(*cls);
  cls->linkage = &linkage;
  cls->vtable_length = vtable.size();
  std::ranges::copy(vtable, cls->vtable().begin());
  return *cls;
}

Result<Class*> build_class(Thread& thread, const ClassBlueprint& blueprint) {
  const ClassFile& file = blueprint.file;
  Arena& arena = blueprint.group.arena();
  const std::span<Method> methods = make_methods(blueprint);

  ClassLinkage& linkage = *arena.make<ClassLinkage>();
  linkage.package = &package_named(blueprint.loader, package_name_of(blueprint.name.view()));
  linkage.methods = MemberIndex(methods, arena);
  linkage.honours_vm_annotations = blueprint.honours_vm_annotations;
  linkage.resolved_entries =
      static_cast<std::atomic<uint32_t>*>(arena.allocate(file.pool.size() * sizeof(uint32_t)));

  const VtablePlan vtable =
      file.flags.is_interface() ? VtablePlan{} : plan_vtable(blueprint.supertypes.super, linkage, methods);
  if (const Method* final_method = vtable.overridden_final) {
    return raisef(thread, Throwable::kIncompatibleClassChangeError, "class {} overrides final method {}.{}{}",
                  to_binary_name(blueprint.name.view()), external_name(*final_method->holder),
                  final_method->name, final_method->descriptor);
  }

  Class& cls = allocate_class(blueprint.loader, blueprint.group, linkage, vtable.entries);
  cls.name = blueprint.name;
  cls.flags = file.flags;
  cls.is_hidden = blueprint.is_hidden;
  cls.file = &file;
  cls.super = blueprint.supertypes.super;
  cls.interfaces = blueprint.supertypes.interfaces;
  cls.methods = methods;
  for (Method& method : methods) method.holder = &cls;
  lay_out_instances(cls);
  fill_display(cls);
  note_default_methods(cls);
  cls.has_finalizer = needs_finalization(cls);
  linkage.is_magic_accessor = is_magic_accessor(cls);
  return &cls;
}

}  // namespace cortado
