#include "probes/crash/native_code.h"

#include <cxxabi.h>
#include <dlfcn.h>
#include <elf.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "support/os.h"

namespace cortado {
namespace {

// What everybody calls, so that a crash in it is its caller's.
constexpr std::string_view kSystemLibraries[] = {"libc.so",      "libm.so",     "ld-linux",   "linux-vdso",
                                                 "libstdc++.so", "libgcc_s.so", "libffi.so",  "libz.so",
                                                 "libasan.so",   "libtsan.so",  "libubsan.so"};

bool is_same_file(const char* one, const char* other) {
  struct stat first{};
  struct stat second{};
  return stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

template <typename T>
std::span<const T> table_at(std::span<const uint8_t> file, size_t offset, size_t count) {
  if (offset > file.size() || count > (file.size() - offset) / sizeof(T)) return {};
  return {reinterpret_cast<const T*>(file.data() + offset), count};
}

struct ElfFunction {
  const char* name = nullptr;
  uintptr_t start = 0;
};

// dladdr knows only exported symbols, and few functions are.
ElfFunction function_at(std::span<const uint8_t> file, uintptr_t address) {
  const auto header = table_at<Elf64_Ehdr>(file, 0, 1);
  if (header.empty()) return {};
  const auto sections = table_at<Elf64_Shdr>(file, header[0].e_shoff, header[0].e_shnum);
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB && section.sh_type != SHT_DYNSYM) continue;
    if (section.sh_link >= sections.size()) continue;
    const Elf64_Shdr& strings = sections[section.sh_link];
    const auto names = table_at<char>(file, strings.sh_offset, strings.sh_size);
    for (const Elf64_Sym& symbol :
         table_at<Elf64_Sym>(file, section.sh_offset, section.sh_size / sizeof(Elf64_Sym))) {
      if (ELF64_ST_TYPE(symbol.st_info) == STT_FUNC && address - symbol.st_value < symbol.st_size &&
          symbol.st_name < names.size())
        return {&names[symbol.st_name], symbol.st_value};
    }
  }
  return {};
}

}  // namespace

NativeCode::NativeCode(uintptr_t address) : address_(address) {
  Dl_info info{};
  link_map* library = nullptr;
  if (dladdr1(reinterpret_cast<void*>(address), &info, reinterpret_cast<void**>(&library), RTLD_DL_LINKMAP) ==
      0)
    return;
  load_offset_ = library->l_addr;
  path_ = *library->l_name != '\0' ? library->l_name : reinterpret_cast<const char*>(getauxval(AT_EXECFN));
}

std::string_view NativeCode::file_name() const {
  const std::string_view path = path_;
  return path.substr(path.rfind('/') + 1);
}

NativeCode::Owner NativeCode::owner(std::string_view java_home) const {
  if (path_ == nullptr) return Owner::kNobody;
  if (path_ == NativeCode(reinterpret_cast<uintptr_t>(&is_same_file)).path_) return Owner::kVm;
  if (std::ranges::any_of(kSystemLibraries, [&](auto name) { return file_name().starts_with(name); }))
    return Owner::kSystem;
  for (const char* folder : {"lib", "bin"}) {
    FixedText in_jdk;
    in_jdk.add("{}/{}/{}", java_home, folder, file_name());
    if (is_same_file(in_jdk.c_str(), path_)) return Owner::kJdk;
  }
  return Owner::kUser;
}

void NativeCode::add_place(FixedText& text) const {
  text.add("{}+{:#x}", file_name(), address_ - load_offset_);
}

bool NativeCode::add_function(FixedText& text, bool may_allocate) const {
  const std::optional<MappedFile> file = path_ != nullptr ? MappedFile::open(path_) : std::nullopt;
  const ElfFunction function = file ? function_at(file->bytes(), address_ - load_offset_) : ElfFunction{};
  if (function.name == nullptr) return false;
  const bool demangles = may_allocate && std::string_view(function.name).starts_with("_Z");
  char* demangled = demangles ? abi::__cxa_demangle(function.name, nullptr, nullptr, nullptr) : nullptr;
  text.add("{:.200}+{:#x}", demangled != nullptr ? demangled : function.name,
           address_ - load_offset_ - function.start);
  std::free(demangled);
  return true;
}

}  // namespace cortado
