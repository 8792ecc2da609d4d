#include "tests/classfile/java_base.h"

#include <algorithm>
#include <filesystem>

#include "classfile/descriptor.h"
#include "classfile/parser.h"
#include "support/os.h"

namespace cortado {

std::vector<Symbol> JavaBase::class_names() {
  std::vector<Symbol> names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(JAVA_BASE_CLASSES)) {
    if (entry.path().extension() != ".class" || entry.path().stem() == "module-info") continue;
    names.push_back(
        Symbol::intern(entry.path().lexically_relative(JAVA_BASE_CLASSES).replace_extension().string()));
  }
  std::ranges::sort(names, {}, &Symbol::view);
  return names;
}

const ClassFile* JavaBase::load(Symbol name) {
  if (verified_ != nullptr && name == verified_->name) return verified_;
  const ClassFile*& file = loaded_[name];
  if (file != nullptr) return file;
  const std::optional<MappedFile> mapped =
      MappedFile::open(fmt::format("{}/{}.class", JAVA_BASE_CLASSES, name).c_str());
  if (!mapped) return nullptr;
  const ParseResult parsed = parse_class_file(arena_.copy(mapped->bytes()), arena_,
                                              {.expected_name = name.view(), .privileged = true});
  if (!parsed.ok()) fatal("{}", parsed.error.message);
  return file = parsed.file;
}

Result<Verdict> JavaBase::verify(const ClassFile& file) {
  verified_ = &file;
  Result<Verdict> verdict = verify_class(file, *this);
  verified_ = nullptr;
  return verdict;
}

Result<bool> JavaBase::is_interface(Symbol name) {
  const ClassFile* file = load(name);
  if (file == nullptr) return Thrown{};
  return file->flags.is_interface();
}

Result<bool> JavaBase::is_subclass(Symbol name, Symbol ancestor) {
  while (name && name != ancestor) {
    const ClassFile* file = load(name);
    // A damaged class may be its own superclass.
    if (file == nullptr || file->super_name == name) return Thrown{};
    name = file->super_name;
  }
  return name == ancestor;
}

bool JavaBase::is_protected_in_other_package(Symbol holder, Symbol name, Symbol descriptor) {
  const Result<bool> inherited = is_subclass(verified_->super_name, holder);
  if (!inherited.ok() || !inherited.value()) return false;
  for (const ClassFile* file = load(holder); file != nullptr; file = load(file->super_name)) {
    const MemberInfo* member = file->find_method(name, descriptor);
    if (member == nullptr) member = file->find_field(name, descriptor);
    if (member == nullptr) continue;
    return member->flags.is_protected() &&
           package_name_of(file->name.view()) != package_name_of(verified_->name.view());
  }
  return false;
}

}  // namespace cortado
