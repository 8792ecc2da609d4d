#include "runtime/leaves/move_elements.h"

namespace cortado {
namespace {

[[gnu::flatten, gnu::target("avx2")]] void move_with_avx2(void* to, const void* from, size_t size) {
  move_elements<kAvx2>(to, from, size);
}

}  // namespace

[[gnu::flatten, gnu::target("avx512f")]] void move_detail::move_many_with_avx512(uint8_t* to,
                                                                                 const uint8_t* from,
                                                                                 size_t size) {
  move_many<kAvx512>(to, from, size);
}

void move_elements(void* to, const void* from, size_t size) {
  if (uses_avx2()) {
    move_with_avx2(to, from, size);
  } else {
    move_elements<kSse2>(to, from, size);
  }
}

}  // namespace cortado
