#include "image/image_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "support/bits.h"
#include "support/fatal_errors.h"
#include "support/format.h"
#include "support/os.h"

namespace cortado {
namespace {

bool is_trusted(const struct stat& status) {
  return (status.st_uid == 0 || status.st_uid == geteuid()) && (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool write_at(int descriptor, std::span<const std::byte> bytes, uint64_t offset) {
  while (!bytes.empty()) {
    // Freed memory is zero, and becomes a hole in the file.
    const std::span<const std::byte> piece = bytes.first(std::min(bytes.size(), 64 * KiB));
    const bool is_hole = std::ranges::all_of(piece, [](std::byte each) { return each == std::byte{}; });
    const ssize_t written = is_hole
                                ? std::ssize(piece)
                                : pwrite(descriptor, piece.data(), piece.size(), static_cast<off_t>(offset));
    if (written < 0) return false;
    bytes = bytes.subspan(written);
    offset += written;
  }
  return true;
}

[[noreturn]] void fail_to_read() { give_up("cannot read the start-up image; -Xshare:off starts without it"); }

}  // namespace

std::optional<std::string> write_image_file(const std::string& path, const ImageParts& parts) {
  std::string unfinished = path + ".XXXXXX";
  const int descriptor = mkostemp(unfinished.data(), O_CLOEXEC);
  ImageFile::Header header{page_size(), {}};
  bool succeeds = descriptor >= 0;
  for (size_t i = 0; i < parts.size() && succeeds; ++i) {
    header.parts[i] = {header.file_size, parts[i].size()};
    succeeds = write_at(descriptor, parts[i], header.file_size);
    header.file_size += align_up(parts[i].size(), page_size());
  }
  succeeds = succeeds && write_at(descriptor, std::as_bytes(std::span(&header, 1)), 0) &&
             ftruncate(descriptor, static_cast<off_t>(header.file_size)) == 0 &&
             fchmod(descriptor, S_IRUSR | S_IRGRP | S_IROTH) == 0 && fdatasync(descriptor) == 0 &&
             std::rename(unfinished.c_str(), path.c_str()) == 0;
  const int cause = errno;
  if (descriptor >= 0) close(descriptor);
  if (succeeds) return std::nullopt;
  if (descriptor >= 0) unlink(unfinished.c_str());
  return fmt::format("cannot write {}: {}", path, std::strerror(cause));
}

std::optional<ImageFile> ImageFile::open(const std::string& path, std::string_view key,
                                         std::string& refusal) {
  const auto refuse = [&](std::string_view reason) {
    refusal = fmt::format("{}: {}", path, reason);
    return std::nullopt;
  };
  ImageFile file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  struct stat status{};
  struct stat folder{};
  if (file.descriptor_ < 0 || fstat(file.descriptor_, &status) != 0 ||
      stat(path.substr(0, path.rfind('/') + 1).c_str(), &folder) != 0) {
    return refuse(std::strerror(errno));
  }
  if (!is_trusted(status) || !is_trusted(folder)) return refuse("another user can write it");

  Header& header = file.header_;
  const auto is_inside = [&](Header::Extent part) {
    return part.offset <= header.file_size && part.size <= header.file_size - part.offset;
  };
  if (pread(file.descriptor_, &header, sizeof header, 0) != sizeof header ||
      header.file_size != static_cast<uint64_t>(status.st_size) ||
      !std::ranges::all_of(header.parts, is_inside)) {
    return refuse("it is not a whole image");
  }
  if (file.size_of(ImagePart::kKey) != key.size() || file.read(ImagePart::kKey) != key)
    return refuse("it is for another VM, JDK, processor or interpreter flags");
  return file;
}

ImageFile::ImageFile(ImageFile&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), header_(other.header_) {}

ImageFile::~ImageFile() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::string ImageFile::read(ImagePart part) const {
  std::string bytes(size_of(part), '\0');
  read_into(part, reinterpret_cast<std::byte*>(bytes.data()));
  return bytes;
}

void ImageFile::read_into(ImagePart part, std::byte* memory) const {
  const auto [offset, size] = header_.parts[static_cast<size_t>(part)];
  if (pread(descriptor_, memory, size, static_cast<off_t>(offset)) != static_cast<ssize_t>(size))
    fail_to_read();
}

void ImageFile::map_at(ImagePart part, void* address) const {
  const auto [offset, size] = header_.parts[static_cast<size_t>(part)];
  const int access = PROT_READ | (part == ImagePart::kHandlers ? PROT_EXEC : PROT_WRITE);
  if (mmap(address, size, access, MAP_PRIVATE | MAP_FIXED, descriptor_, static_cast<off_t>(offset)) ==
      MAP_FAILED) {
    fail_to_read();
  }
}

}  // namespace cortado
