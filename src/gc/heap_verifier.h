// -XX:+VerifyHeap: stops the process, saying what it found, if the heap breaks an invariant.
//
// Checks that every root and every reachable slot holds null or the start of a well-formed object,
// that the old generation can be walked and agrees with its table of object starts, and that its
// references to young objects lie under dirty cards.
#pragma once

#include <string_view>

#include "gc/gc_client.h"
#include "gc/generations.h"
#include "gc/mark_bitmap.h"
#include "gc/reference_processor.h"

namespace cortado {

// The world is stopped. Borrows the bitmap, and leaves it clear.
void verify_heap(Generations& generations, MarkBitmap& bitmap, ReferenceProcessor& references,
                 GcClient& client, std::string_view when);

}  // namespace cortado
