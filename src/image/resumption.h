// Gives the class library of an image what belongs to this process.
#pragma once

#include <string_view>

#include "support/result.h"

namespace cortado {

class Thread;

// Takes the place of booting the library.
Result<void> resume_class_library(Thread& thread);

// Whether whatever this class took from the process is taken again.
bool is_renewed_on_resuming(std::string_view class_name);

}  // namespace cortado
