// Finds the name that a misspelt one most likely meant.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace cortado {

class NearestName {
 public:
  explicit NearestName(std::string_view misspelt)
      : misspelt_(misspelt), distance_to_beat_(misspelt.size() / 3 + 2) {}

  void consider(std::string_view candidate);

  // ". Did you mean 'x'?" to append to a message, or nothing if no candidate came close.
  std::string suggestion() const;

 private:
  std::string_view misspelt_;
  std::string_view nearest_;
  size_t distance_to_beat_;
};

}  // namespace cortado
