// Does once what the JDK's source launcher does in every run of `java Foo.java`.
#pragma once

#include "lab/program.h"

namespace cortado::lab {

bool names_source_file(const Program& program);

// Turns the program into one that runs the source's classes. Throws Error with javac's messages.
void compile_source_file(Program& program);

// The top-level classes that matter in a valid source; empty where there is none.
struct SourceOutline {
  std::string main_class;    // The binary name of the first.
  std::string public_class;  // The simple name.
};

SourceOutline outline_of(std::string_view source);

}  // namespace cortado::lab
