// Linked into every sanitized program. ASAN_OPTIONS and its like override these.

extern "C" {
#pragma GCC visibility push(default)

// The VM frees nothing when it exits, and turns a failed allocation into an OutOfMemoryError.
const char* __asan_default_options() { return "detect_leaks=0:allocator_may_return_null=1"; }
const char* __ubsan_default_options() { return "print_stacktrace=1"; }
const char* __tsan_default_options() { return "allocator_may_return_null=1"; }
// Collector threads may dirty one card at once, and all store the same byte.
const char* __tsan_default_suppressions() { return "race_top:dirty_card\n"; }

#pragma GCC visibility pop
}
