#include "runtime/monitoring/hprof_writer.h"

#include <endian.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace cortado {
namespace {

constexpr size_t kRecordHeaderSize = 9;

}  // namespace

HprofWriter::HprofWriter(int descriptor, int64_t epoch_millis)
    : descriptor_(descriptor), buffer_(kBufferSize) {
  constexpr char kMagic[] = "JAVA PROFILE 1.0.2";
  put_elements(kMagic, 1, sizeof kMagic);
  put(uint32_t{sizeof(uint32_t)}, epoch_millis);
}

void HprofWriter::begin(HprofTag tag, size_t size) {
  open_segment_.reset();
  const uint32_t micros_since_header = 0;
  put(tag, micros_since_header, static_cast<uint32_t>(size));
}

void HprofWriter::begin(HprofEntry entry, size_t size) {
  if (!open_segment_) {
    if (used_ + kRecordHeaderSize > kBufferSize) flush();
    begin(HprofTag::kHeapSegment, 0);
    open_segment_ = used_;
  }
  // The length counts this entry in full, so it is right even if the buffer is flushed halfway.
  const uint32_t length = htobe32(used_ - *open_segment_ + sizeof entry + size);
  std::memcpy(&buffer_[*open_segment_ - sizeof length], &length, sizeof length);
  put(entry);
}

void HprofWriter::put_elements(const void* elements, size_t element_size, size_t count) {
  const auto* element = static_cast<const uint8_t*>(elements);
  for (; count != 0 && error_ == 0; --count, element += element_size) {
    if (used_ + element_size > kBufferSize) flush();
    std::reverse_copy(element, element + element_size, &buffer_[used_]);
    used_ += element_size;
  }
}

int HprofWriter::finish() {
  begin(HprofTag::kHeapEnd, 0);
  flush();
  return error_;
}

void HprofWriter::flush() {
  for (size_t done = 0; done < used_ && error_ == 0;) {
    const ssize_t written = TEMP_FAILURE_RETRY(write(descriptor_, &buffer_[done], used_ - done));
    if (written < 0) error_ = errno;
    done += written;
  }
  flushed_ += used_;
  used_ = 0;
  open_segment_.reset();
}

}  // namespace cortado
