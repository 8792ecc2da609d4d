// A frame of a crashed thread, in words.
#pragma once

#include "probes/crash/mixed_stack.h"
#include "probes/crash/report_file.h"

namespace cortado {

// As in "java.lang.String.charAt(String.java:1519)", for a frame that has a method.
void add_java_place(FixedText& text, const MixedFrame& frame);
// Its kind and its place. Without `may_allocate`, C++ names stay mangled.
void add_frame(FixedText& text, const MixedFrame& frame, bool may_allocate);

}  // namespace cortado
