// Well-known symbols, such as `sym::init` for "<init>". All are null until
// intern_well_known_symbols() has run.
#pragma once

#include "support/symbol.h"

namespace cortado {

struct sym {
#define SYMBOL(name, text) static inline constinit Symbol name;
#include "support/symbols.def"
#undef SYMBOL
};

// May be called again, from any thread.
void intern_well_known_symbols();

}  // namespace cortado
