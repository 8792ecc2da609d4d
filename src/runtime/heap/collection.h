// Sets up the heap, and stops the world for its collections.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "object/ref.h"
#include "support/function_ref.h"
#include "support/result.h"

namespace cortado {

class Thread;

// Makes heap() and shows it every root of the VM. On failure, `error` names the flag at fault.
[[nodiscard]] bool create_heap(std::string& error);
// Until this is called, referents are strong. Loads Reference and SoftReference.
Result<void> enable_reference_processing(Thread& thread);

// For an allocation that the heap has refused. Null only if the heap is exhausted.
std::byte* collect_and_allocate(Thread& thread, size_t size);
enum class SoftReferences : uint8_t { kAge, kClear };
// Asks `is_needed` once no other thread is collecting, so that a shared need leads to one collection.
void collect_fully_if(Thread& thread, std::string_view cause, SoftReferences soft,
                      FunctionRef<bool()> is_needed);
// For -XX:StressGcEveryPoll, at each poll.
void collect_if_stress_is_due(Thread& thread);
// Zero before the first one.
int64_t last_full_collection_nanos();

// No object moves while any thread is in a JNI critical section. Sections nest, and both functions
// are called while running. Entering waits for a collection that is due, so it may collect.
void enter_critical_section(Thread& thread);
void leave_critical_section(Thread& thread);

// Blocks until the collector has cleared some reference that Java has not taken yet.
void wait_for_pending_references(Thread& thread);
// Blocks until `is_done`, which it asks at once and after every collection.
void wait_for_collection(Thread& thread, FunctionRef<bool()> is_done);

}  // namespace cortado
