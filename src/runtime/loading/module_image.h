// Reads the JDK's module image, lib/modules, in place.
//
// The file is a header, a perfect hash table over resource names, and the resources.
//
// Threads: immutable once opened.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "classfile/types.h"

namespace cortado {

class ModuleImage {
 public:
  // Nothing unless `file` is an image in a format that we know. The bytes must outlive the result.
  static std::optional<ModuleImage> open(Bytes file);

  // `class_name` is in internal form. A class that jlink has compressed is not found.
  std::optional<Bytes> find_class(std::string_view module, std::string_view class_name) const;

 private:
  std::optional<uint32_t> find_location(std::string_view module, std::string_view class_name) const;
  std::string_view string_at(uint64_t offset) const;

  std::span<const int32_t> redirects_;
  std::span<const uint32_t> location_offsets_;
  Bytes locations_;
  std::string_view strings_;
  Bytes resources_;
};

}  // namespace cortado
