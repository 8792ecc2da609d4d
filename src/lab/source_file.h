// Does once what the JDK's source launcher does in every run of `java Foo.java`.
#pragma once

#include "lab/program.h"

namespace cortado::lab {

bool names_source_file(const Program& program);

// Turns the program into one that runs the source's classes. Throws Error with javac's messages.
void compile_source_file(Program& program);

// The binary name of the first top-level class in a valid source; empty if there is none.
std::string first_class_of(std::string_view source);

}  // namespace cortado::lab
