#include "runtime/loading/class_path.h"

#include <sys/stat.h>

#include <cstdint>

#include "runtime/loading/jdk_libraries.h"
#include "support/os.h"
#include "support/text.h"

namespace cortado {
namespace {

struct ZipLibrary {
  using Open = void*(const char* path, char** error);
  using FindEntry = void*(void* zip, const char* name, int32_t* size, int32_t* name_length);
  // Also frees the entry.
  using ReadEntry = bool(void* zip, void* entry, uint8_t* contents, char* name);

  Open* open = jdk_function<Open>("libzip.so", "ZIP_Open");
  FindEntry* find_entry = jdk_function<FindEntry>("libzip.so", "ZIP_FindEntry");
  ReadEntry* read_entry = jdk_function<ReadEntry>("libzip.so", "ZIP_ReadEntry");
};

const ZipLibrary& zip_library() {
  static const ZipLibrary library;
  return library;
}

}  // namespace

void ClassPath::append(std::string_view entries) {
  while (!entries.empty()) {
    std::string path(take_until(entries, ':'));
    struct stat status{};
    if (stat(path.c_str(), &status) == 0) entries_.emplace_back(std::move(path), S_ISDIR(status.st_mode));
  }
}

std::optional<ClassBytes> ClassPath::find_class(std::string_view class_name, Arena& arena) {
  const std::string file_name = std::string(class_name) + ".class";
  for (Entry& entry : entries_) {
    if (const std::optional<Bytes> bytes = entry.read(file_name, arena))
      return ClassBytes{*bytes, entry.path()};
  }
  return std::nullopt;
}

std::optional<Bytes> ClassPath::Entry::read(const std::string& file_name, Arena& arena) {
  if (!is_folder_) return read_from_jar(file_name, arena);
  const std::optional<MappedFile> file = MappedFile::open((path_ + '/' + file_name).c_str());
  if (!file) return std::nullopt;
  return arena.copy(file->bytes());
}

std::optional<Bytes> ClassPath::Entry::read_from_jar(const std::string& file_name, Arena& arena) {
  const ZipLibrary& zip = zip_library();
  std::call_once(jar_opened_, [&] {
    char* error = nullptr;
    jar_ = zip.open(path_.c_str(), &error);
  });
  if (jar_ == nullptr) return std::nullopt;

  int32_t size = 0;
  int32_t name_length = 0;
  void* entry = zip.find_entry(jar_, file_name.c_str(), &size, &name_length);
  if (entry == nullptr || size < 0) return std::nullopt;
  const std::span<uint8_t> contents = arena.make_array<uint8_t>(size);
  std::string entry_name(name_length + 1, '\0');
  if (!zip.read_entry(jar_, entry, contents.data(), entry_name.data())) return std::nullopt;
  return contents;
}

}  // namespace cortado
