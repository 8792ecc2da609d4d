#include "runtime/loading/boot_class_path.h"

#include <map>
#include <utility>

#include "classfile/descriptor.h"
#include "runtime/loading/jdk_libraries.h"
#include "runtime/loading/loading.h"
#include "runtime/loading/module_image.h"
#include "runtime/modules/modules.h"
#include "runtime/threads/thread.h"
#include "support/image_memory.h"
#include "support/os.h"

namespace cortado {
namespace {

// Written only during boot, before a second thread exists.
struct BootClassPath {
  std::optional<MappedFile> image_file;
  ModuleImage image;
  std::map<std::string, ClassPath, std::less<>> patches;  // By module.
  ClassPath appended;
};

BootClassPath& boot_class_path() {
  static auto* const path = new BootClassPath;
  return *path;
}

std::optional<ClassBytes> search(Thread& thread, ClassPath& path, Symbol name) {
  if (path.empty()) return std::nullopt;
  Arena& arena = boot_loader().arena();
  const SafeScope safe(thread);
  return path.find_class(name.view(), arena);
}

}  // namespace

bool open_boot_class_path(const std::string& java_home, std::string_view appended_path, std::string& error) {
  BootClassPath& path = boot_class_path();
  const std::string image_path = java_home + "/lib/modules";
  path.image_file = MappedFile::open(image_path.c_str(), kModuleImageAddress);
  if (!path.image_file) {
    error = fmt::format("Cannot read the module image {}", image_path);
    return false;
  }
  const std::optional<ModuleImage> image = ModuleImage::open(path.image_file->bytes());
  if (!image || !image->find_class("java.base", "java/lang/Object")) {
    error = fmt::format("{} is not an uncompressed module image", image_path);
    return false;
  }
  path.image = *image;
  path.appended.append(appended_path);
  set_jdk_library_folder(java_home + "/lib");
  return true;
}

void patch_boot_module(std::string_view module, std::string_view path) {
  boot_class_path().patches[std::string(module)].append(path);
}

const void* module_image_address() { return boot_class_path().image_file->bytes().data(); }

std::optional<Bytes> find_module_class(Symbol module, Symbol name) {
  return boot_class_path().image.find_class(module.view(), name.view());
}

std::optional<ClassBytes> find_boot_class(Thread& thread, Symbol name) {
  BootClassPath& path = boot_class_path();
  const Symbol module = boot_module_for(package_name_of(name.view()));
  if (!module) return search(thread, path.appended, name);

  if (const auto patch = path.patches.find(module.view()); patch != path.patches.end()) {
    if (const std::optional<ClassBytes> patched = search(thread, patch->second, name)) return patched;
  }
  const std::optional<Bytes> bytes = find_module_class(module, name);
  if (!bytes) return std::nullopt;
  return ClassBytes{*bytes, {}};
}

}  // namespace cortado
