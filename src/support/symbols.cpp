#include "support/symbols.h"

namespace cortado {

void intern_well_known_symbols() {
  [[maybe_unused]] static const bool interned = [] {
#define SYMBOL(name, text) sym::name = Symbol::intern(text);
#include "support/symbols.def"
#undef SYMBOL
    return true;
  }();
}

}  // namespace cortado
