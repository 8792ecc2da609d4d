// What libFuzzer calls. A target stops the process when it finds a fault.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

extern "C" {
int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned int seed);
// libFuzzer's own mutations.
size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);
}

namespace cortado {

inline std::string_view as_text(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

}  // namespace cortado
