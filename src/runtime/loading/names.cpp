#include "runtime/loading/names.h"

#include "classfile/descriptor.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/loading.h"
#include "runtime/modules/modules.h"

namespace cortado {
namespace {

constinit KnownField<String> name_and_id{known::class_loader, "nameAndId"};

std::string describe_module_and_loader(const Class& cls) {
  const Module& module = module_of(cls);
  const std::string loader = describe_loader(*cls.loader);
  if (!module.is_named()) return fmt::format("unnamed module of loader {}", loader);
  // The JDK's own modules all have the same version, which would only be noise.
  const bool shows_version = module.version && !module.location.view().starts_with("jrt:/");
  return shows_version ? fmt::format("module {}@{} of loader {}", module.name, module.version, loader)
                       : fmt::format("module {} of loader {}", module.name, loader);
}

}  // namespace

std::string external_name(const Class& cls) {
  std::string name = to_binary_name(cls.name.view());
  const Class* element = &cls;
  while (element->is_array()) element = element->component;
  if (element->is_hidden) name[name.rfind(kHiddenSuffixMark)] = '/';
  return name;
}

std::string_view kind_name(const Class& cls) {
  if (cls.is_interface()) return "interface";
  return cls.flags.is_abstract() && !cls.is_array() ? "abstract class" : "class";
}

std::string describe_method(const Class& holder, Symbol name, Symbol descriptor) {
  return fmt::format("{} {}.{}({})", to_source_type_name(return_type(descriptor.view()).text),
                     external_name(holder), name, describe_parameters(descriptor));
}

std::string describe_method(const Method& method) {
  return describe_method(*method.holder, method.name, method.descriptor);
}

std::string describe_parameters(Symbol descriptor) {
  std::string text;
  for (const TypeDescriptor parameter : Parameters(descriptor.view())) {
    if (!text.empty()) text += ", ";
    text += to_source_type_name(parameter.text);
  }
  return text;
}

std::string describe_loader(const LoaderData& loader) {
  if (loader.is_boot()) return "'bootstrap'";
  const Ref<String> name = name_and_id.get(loader.java_loader.get());
  return name ? to_modified_utf8(name) : external_name(*loader.java_loader->cls());
}

std::string describe_origin(const Class& cls) {
  return fmt::format("{} is in {}", external_name(cls), describe_module_and_loader(cls));
}

std::string describe_origins(const Class& one, const Class& other) {
  if (&module_of(one) != &module_of(other)) return describe_origin(one) + "; " + describe_origin(other);
  return fmt::format("{} and {} are in {}", external_name(one), external_name(other),
                     describe_module_and_loader(one));
}

}  // namespace cortado
