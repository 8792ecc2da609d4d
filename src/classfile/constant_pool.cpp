#include "classfile/constant_pool.h"

#include "classfile/big_endian.h"

namespace cortado {

bool ConstantPool::is_loadable(CpIndex index) const {
  const CpTag kind = tag(index);
  return (kind >= CpTag::kInteger && kind <= CpTag::kString) ||
         (kind >= CpTag::kMethodHandle && kind <= CpTag::kDynamic);
}

std::string_view ConstantPool::utf8_text(CpIndex index) const {
  const uint64_t word = text_word(index);
  if ((word & kNotInterned) == 0) return std::bit_cast<Symbol>(word).view();
  const auto* length = reinterpret_cast<const uint8_t*>(word & ~kNotInterned);
  return {reinterpret_cast<const char*>(length + 2), load_u2(length)};
}

Symbol ConstantPool::intern(CpIndex index) const {
  const Symbol symbol = symbols_->intern(utf8_text(index));
  std::atomic_ref(entries_[raw(index)]).store(std::bit_cast<uint64_t>(symbol), std::memory_order_release);
  return symbol;
}

}  // namespace cortado
