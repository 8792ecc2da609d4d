#include "runtime/leaves/move_elements.h"

namespace cortado {
namespace {

[[gnu::flatten, gnu::target("avx2")]] void move_with_avx2(void* to, const void* from, size_t size) {
  move_elements<kAvx2>(to, from, size);
}

}  // namespace

void move_elements(void* to, const void* from, size_t size) {
  if (uses_avx2()) {
    move_with_avx2(to, from, size);
  } else {
    move_elements<kSse2>(to, from, size);
  }
}

}  // namespace cortado
