// Debian's AsmJit archive addresses `stderr` as only a program may, not a shared library. The link
// redirects every use of it to this hidden copy (--wrap=stderr).
#include <cstdio>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker sets the names.
extern "C" {
[[gnu::visibility("default")]] extern FILE* __real_stderr;
FILE* __wrap_stderr = nullptr;
}

// Before other initialisers, which may read it.
[[gnu::constructor(101)]] static void copy_stderr() { __wrap_stderr = __real_stderr; }
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)
