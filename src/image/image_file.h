// The file of a start-up image: a header, and parts that each start on a page.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace cortado {

enum class ImagePart : uint8_t {
  kKey,          // Text: all that the image is right for.
  kAssumptions,  // See assumptions.h.
  kGlobals,
  kLibraryPointers,  // The addresses of the words that point into libjvm.so.
  kHandlers,
  kObjectStarts,
  kJavaHeap,
  kObjects,
  kMetaspace,
  kCount
};

using ImageParts = std::array<std::span<const std::byte>, static_cast<size_t>(ImagePart::kCount)>;

// Replaces the file at one stroke. Returns the reason if it cannot.
[[nodiscard]] std::optional<std::string> write_image_file(const std::string& path, const ImageParts& parts);

class ImageFile {
 public:
  // Nothing, with the reason, unless the file is whole, has this key, and only this user or root can write
  // it.
  static std::optional<ImageFile> open(const std::string& path, std::string_view key, std::string& refusal);

  ImageFile(ImageFile&& other) noexcept;
  ImageFile& operator=(ImageFile&&) = delete;
  ~ImageFile();

  size_t size_of(ImagePart part) const { return header_.parts[static_cast<size_t>(part)].size; }
  std::string read(ImagePart part) const;
  void read_into(ImagePart part, std::byte* memory) const;
  // Over whatever is there. Pages are read when touched, and copied when written.
  void map_at(ImagePart part, void* address) const;

 private:
  friend std::optional<std::string> write_image_file(const std::string& path, const ImageParts& parts);

  struct Header {
    struct Extent {
      uint64_t offset;
      uint64_t size;
    };

    uint64_t file_size;
    std::array<Extent, static_cast<size_t>(ImagePart::kCount)> parts;
  };

  explicit ImageFile(int descriptor) : descriptor_(descriptor) {}

  int descriptor_;
  Header header_{};
};

}  // namespace cortado
