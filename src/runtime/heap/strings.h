// java.lang.String from and to C++ text, and the pool of interned strings.
#pragma once

#include <string>
#include <string_view>

#include "object/ref.h"
#include "object/roots.h"
#include "support/result.h"
#include "support/symbol.h"

namespace cortado {

class Thread;

Result<Ref<String>> new_string(Thread& thread, std::string_view modified_utf8);
Result<Ref<String>> new_string(Thread& thread, std::u16string_view text);
std::string to_modified_utf8(Ref<String> string);
std::u16string to_utf16(Ref<String> string);
int32_t length_of(Ref<String> string);

Result<Ref<String>> intern_string(Thread& thread, Symbol text);
Ref<String> intern_string(Ref<String> string);

// Of the table; the strings themselves are in the heap.
struct StringPoolUsage {
  size_t strings;
  size_t used;
  size_t committed;
};
StringPoolUsage string_pool_usage();
// The pool is weak.
void visit_interned_strings(RootVisitor& visitor, Collection collection);

}  // namespace cortado
