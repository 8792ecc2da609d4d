#include "image/jdk_classes.h"

#include "classfile/descriptor.h"
#include "runtime/heap/strings.h"
#include "runtime/known.h"
#include "runtime/loading/boot_class_path.h"
#include "runtime/loading/class_groups.h"
#include "runtime/loading/definition.h"
#include "runtime/loading/loading.h"
#include "runtime/modules/modules.h"
#include "runtime/threads/thread.h"

namespace cortado {
namespace {

constinit KnownClass url{"java/net/URL"};
constinit KnownMethod new_url{url, "<init>", "(Ljava/lang/String;)V"};
constinit KnownClass code_source{"java/security/CodeSource"};
constinit KnownMethod new_code_source{code_source, "<init>", "(Ljava/net/URL;[Ljava/security/CodeSigner;)V"};
constinit KnownClass secure_loader{"java/security/SecureClassLoader"};
constinit KnownMethod domain_of_source{secure_loader, "getProtectionDomain",
                                       "(Ljava/security/CodeSource;)Ljava/security/ProtectionDomain;"};

Module* module_with(std::string_view package) {
  for (LoaderData* loader : all_loaders()) {
    const Package* found = find_package(*loader, package);
    if (found != nullptr && found->module.is_named()) return &found->module;
  }
  return nullptr;
}

// The loader keeps one for each source, which the module's other classes will get too.
Result<Handle<Object>> domain_of(Thread& thread, const Module& module) {
  const Handle<String> location = thread.root(TRY(new_string(thread, module.location.view())));
  const Handle<Object> address = thread.root(TRY(new_url.construct(thread, {location})));
  const Handle<Object> source = thread.root(TRY(new_code_source.construct(thread, {address, nullptr})));
  return thread.root(TRY(domain_of_source.call(thread, {module.loader.java_loader, source})).as_ref());
}

}  // namespace

Result<Class*> load_jdk_class(Thread& thread, Symbol name) {
  Module* module = module_with(package_name_of(name.view()));
  if (module == nullptr) return nullptr;
  LoaderData& loader = module->loader;
  if (loader.is_boot()) return try_load_class(thread, loader, name);
  if (Class* loaded = find_loaded_class(loader, name)) return loaded;
  const std::optional<Bytes> bytes = find_module_class(module->name, name);
  if (!bytes) return nullptr;
  const HandleScope scope(thread);
  ClassDefinition definition;
  definition.bytes = *bytes;
  definition.expected_name = name;
  definition.protection_domain = TRY(domain_of(thread, *module));
  return define_class_in_place(thread, loader, loader, definition);
}

}  // namespace cortado
