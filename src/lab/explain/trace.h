// The steps of a method, from -XX:TraceMethodFile. docs/lab.md has the fields.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "lab/document.h"

namespace cortado::lab {

// Sets `steps`, `cut` and `methods`. Those are the ones of `explained` that have steps. Throws Error.
void add_trace(Json& document, std::string_view records, const Json& explained);

// What every view shows of a step.
struct StepView {
  StepView(const Json& document, size_t index);

  size_t method;
  int bci;
  std::string title;                // "Step 3 of 40: Foo.f(I)I, depth 1, thread main".
  std::string outcome;              // "returns 5", if the step is the method's end.
  std::vector<std::string> locals;  // "n = 3".
  std::vector<std::string> stack;   // From the bottom.
};

// A line of source, whose `bci` is -1, or a bytecode.
struct TraceLine {
  int bci;
  std::string text;
};

std::vector<TraceLine> trace_listing(const Json& method);

// That the trace is cut short, or the program has failed.
std::vector<std::string> trace_notes(const Json& document);

}  // namespace cortado::lab
