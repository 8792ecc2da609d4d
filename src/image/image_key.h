// Which image this process could use, and what that must have been made for.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace cortado {

// The interpreter counts calls only if there is a compiler, so each of the two modes has an image.
std::string image_path();

// The VM's build, the JDK's, the processor's features, the fixed addresses, and the flags that shape slot
// code.
std::string image_key();

// Where libjvm.so lies in this process.
std::span<std::byte> own_library();

}  // namespace cortado
