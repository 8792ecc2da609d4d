// Says why the VM could not start, without the help of Java code, which may not work yet.
#pragma once

#include <string>
#include <string_view>

#include "object/ref.h"

namespace cortado {

// Its class, message and stack trace, and then those of its causes. Never collects.
std::string describe_throwable(Ref<Object> throwable);

void report_boot_failure(std::string_view cause);

}  // namespace cortado
