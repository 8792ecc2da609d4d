// A list of folders and jars to read classes from.
//
// Threads: any thread may search. A search blocks on the file system, so the caller is safe.
#pragma once

#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "classfile/types.h"
#include "support/arena.h"

namespace cortado {

struct ClassBytes {
  Bytes bytes;
  std::string_view source;  // Where they came from; lives as long as the path does.
};

class ClassPath {
 public:
  // Entries are separated by colons. Those that do not exist are ignored.
  void append(std::string_view entries);
  bool empty() const { return entries_.empty(); }

  // From the first entry that has the class. The bytes are read into `arena`.
  std::optional<ClassBytes> find_class(std::string_view class_name, Arena& arena);

 private:
  class Entry {
   public:
    Entry(std::string path, bool is_folder) : path_(std::move(path)), is_folder_(is_folder) {}

    std::string_view path() const { return path_; }
    std::optional<Bytes> read(const std::string& file_name, Arena& arena);

   private:
    std::optional<Bytes> read_from_jar(const std::string& file_name, Arena& arena);

    std::string path_;
    bool is_folder_;
    std::once_flag jar_opened_;
    void* jar_ = nullptr;
  };

  std::deque<Entry> entries_;
};

}  // namespace cortado
