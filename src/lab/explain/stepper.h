// Steps through a trace on the terminal, by key.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "lab/document.h"
#include "lab/explain/columns.h"

namespace cortado::lab {

// Whether both standard input and standard output are a terminal.
bool can_step_interactively();

// Until the user quits. The trace has a step. The terminal is then as it was.
void step_interactively(const Json& document);

// The step that the keys lead to; nothing if one of them quits.
std::optional<size_t> step_after_keys(std::string_view keys, size_t step, size_t step_count);

// No more lines or columns than `size` has, and no end after the last line.
std::string step_screen(const Json& document, size_t step, TerminalSize size);

}  // namespace cortado::lab
