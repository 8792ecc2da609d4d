// What training runs used of the JDK, which is what an image prepares. A list is lines of:
//
//   run                                    starts the list of one process
//   class NAME STATE                       loaded, or linked
//   method NAME DESCRIPTOR INDEX...        of the last class: it ran, but for the sites at these indexes
//   receiver INDEX CLASS                   of the last method: that call met only this class
//   handler HEX                            a handler of the interpreter, by its Run
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "interp/run.h"

namespace cortado {

class Thread;

struct ListedMethod {
  std::string_view name;
  std::string_view descriptor;
  std::vector<uint32_t> idle_sites;  // In rising order.
  std::vector<std::pair<uint32_t, std::string_view>> receivers;
};

struct ListedClass {
  std::string_view name;
  bool is_linked;
  std::vector<ListedMethod> methods{};
};

// What one run used.
struct ImageList {
  std::vector<ListedClass> classes;
  std::vector<Run> handlers;
};

// Nothing if a line is malformed. The result refers to the text.
std::optional<std::vector<ImageList>> parse_image_lists(std::string_view text);

// For -XX:RecordImageList, at exit.
void append_to_image_list(Thread& thread);

}  // namespace cortado
