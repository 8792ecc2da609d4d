#include "runtime/loading/module_image.h"

#include <array>
#include <initializer_list>

#include "classfile/descriptor.h"

namespace cortado {
namespace {

// In the byte order of the machine that the image is for.
struct ImageHeader {
  static constexpr uint32_t kMagic = 0xcafedada;
  static constexpr uint32_t kVersion = 1 << 16;

  uint32_t magic;
  uint32_t version;
  uint32_t flags;
  uint32_t resource_count;
  uint32_t table_length;
  uint32_t locations_size;
  uint32_t strings_size;
};

// A resource is named /module/parent/base.extension; each of the four is an offset into the strings.
enum Attribute : uint8_t {
  kEnd,
  kModule,
  kParent,
  kBase,
  kExtension,
  kOffset,
  kCompressedSize,
  kSize,
  kAttributeCount
};
using Location = std::array<uint64_t, kAttributeCount>;

// Each attribute is a byte with its kind and length, then its big-endian value.
Location read_location(Bytes stream) {
  Location location{};
  while (!stream.empty()) {
    const size_t kind = stream[0] >> 3;
    const size_t length = (stream[0] & 7) + 1;
    if (kind == kEnd || kind >= kAttributeCount || length >= stream.size()) break;
    for (const uint8_t byte : stream.subspan(1, length)) location[kind] = location[kind] << 8 | byte;
    stream = stream.subspan(1 + length);
  }
  return location;
}

constexpr uint32_t kHashMultiplier = 0x01000193;

uint32_t hash_of_class(std::string_view module, std::string_view class_name, uint32_t seed) {
  for (const std::string_view part :
       std::initializer_list<std::string_view>{"/", module, "/", class_name, ".class"}) {
    for (const char c : part) seed = (seed * kHashMultiplier) ^ static_cast<uint8_t>(c);
  }
  return seed & INT32_MAX;
}

template <typename T>
std::span<const T> take(Bytes& rest, size_t count) {
  const std::span<const T> items(reinterpret_cast<const T*>(rest.data()), count);
  rest = rest.subspan(items.size_bytes());
  return items;
}

}  // namespace

std::optional<ModuleImage> ModuleImage::open(Bytes file) {
  if (file.size() < sizeof(ImageHeader)) return std::nullopt;
  const ImageHeader& header = take<ImageHeader>(file, 1)[0];
  if (header.magic != ImageHeader::kMagic || header.version != ImageHeader::kVersion) return std::nullopt;
  const size_t index_size =
      2 * sizeof(uint32_t) * header.table_length + header.locations_size + header.strings_size;
  if (header.table_length == 0 || index_size > file.size()) return std::nullopt;

  ModuleImage image;
  image.redirects_ = take<int32_t>(file, header.table_length);
  image.location_offsets_ = take<uint32_t>(file, header.table_length);
  image.locations_ = take<uint8_t>(file, header.locations_size);
  image.strings_ = {take<char>(file, header.strings_size).data(), header.strings_size};
  image.resources_ = file;
  return image;
}

// A redirect is the complement of a slot, or the seed of a second hash, or zero for nothing.
std::optional<uint32_t> ModuleImage::find_location(std::string_view module,
                                                   std::string_view class_name) const {
  const size_t length = redirects_.size();
  const int32_t redirect = redirects_[hash_of_class(module, class_name, kHashMultiplier) % length];
  if (redirect == 0) return std::nullopt;
  const size_t slot = redirect < 0 ? ~redirect : hash_of_class(module, class_name, redirect) % length;
  if (slot >= length || location_offsets_[slot] >= locations_.size()) return std::nullopt;
  return location_offsets_[slot];
}

std::string_view ModuleImage::string_at(uint64_t offset) const {
  if (offset >= strings_.size()) return {};
  return strings_.substr(offset, strings_.find('\0', offset) - offset);
}

std::optional<Bytes> ModuleImage::find_class(std::string_view module, std::string_view class_name) const {
  const std::optional<uint32_t> start = find_location(module, class_name);
  if (!start) return std::nullopt;
  const Location location = read_location(locations_.subspan(*start));

  // A name that is not in the image hashes to some other resource.
  const bool is_named_so = string_at(location[kBase]) == class_name.substr(class_name.rfind('/') + 1) &&
                           string_at(location[kParent]) == package_name_of(class_name) &&
                           string_at(location[kModule]) == module &&
                           string_at(location[kExtension]) == "class";
  if (!is_named_so || location[kCompressedSize] != 0) return std::nullopt;
  if (location[kOffset] > resources_.size() || location[kSize] > resources_.size() - location[kOffset]) {
    return std::nullopt;
  }
  return resources_.subspan(location[kOffset], location[kSize]);
}

}  // namespace cortado
