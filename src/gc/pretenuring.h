// Decides whether large arrays start out in the old generation.
//
// Young collections copy a large array each time it survives. While little else is live, it is cheaper
// to fill old with such arrays, and to move only those that the next full collection finds live.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cortado {

class Pretenuring {
 public:
  bool is_on() const { return full_cost_ > 0 && young_cost_ > full_cost_; }

  // `nanos` is the part of the pause that went into copying large arrays.
  void after_young_collection(double nanos, size_t allocated) {
    if (!is_on()) young_cost_ = (young_cost_ + nanos / static_cast<double>(allocated)) / 2;
  }

  // `room` is what can be allocated before the next one.
  void after_full_collection(double nanos, size_t room) {
    // The young cost cannot be measured meanwhile. It fades, so that it is measured again in time.
    if (is_on()) young_cost_ *= kFade;
    full_cost_ = nanos / static_cast<double>(room + 1);
  }

 private:
  static constexpr double kFade = 0.97;

  // Nanoseconds of pause for each byte allocated; zero until measured.
  double young_cost_ = 0;
  double full_cost_ = 0;
};

}  // namespace cortado
