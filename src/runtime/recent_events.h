// The last things that the VM did, for the crash report. A record copies its names, so it outlives them.
//
// Threads: any may record. A reader may see a record half written.
#pragma once

#include <cstdint>
#include <string_view>

#include "support/function_ref.h"

namespace cortado {

struct RecentEvent {
  enum class Kind : uint8_t {
    kCompiled,
    kTrapped,  // `detail` is a TrapReason.
    kRetired,  // `detail` is a RetireReason.
    kYoungCollection,
    kFullCollection,
    kClassLoaded,
    kClassUnloaded,
    kLibraryLoaded,
  };
  static constexpr uint32_t kKept = 64;

  std::string_view subject() const { return {text, size}; }

  int64_t nanos;
  Kind kind;
  uint8_t detail;
  uint8_t size;
  char text[117];
};

// The subject is `name`, or `name.member`; a long one loses its beginning.
void record_event(RecentEvent::Kind kind, std::string_view name, std::string_view member = {},
                  uint8_t detail = 0);

// The oldest comes first.
void for_each_recent_event(FunctionRef<void(const RecentEvent&)> action);

}  // namespace cortado
