#include "runtime/recent_events.h"

#include <algorithm>
#include <atomic>

#include "support/os.h"

namespace cortado {
namespace {

constinit RecentEvent ring[RecentEvent::kKept] = {};
constinit std::atomic<uint64_t> recorded{0};

std::string_view last(size_t size, std::string_view text) {
  return text.substr(text.size() - std::min(size, text.size()));
}

}  // namespace

// Threads that are a whole ring apart may write one record at once, which only garbles its text.
[[gnu::no_sanitize_thread]] void record_event(RecentEvent::Kind kind, std::string_view name,
                                              std::string_view member, uint8_t detail) {
  RecentEvent event{monotonic_nanos(), kind, detail, 0, {}};
  member = last(sizeof event.text / 2, member);
  char* end = std::ranges::copy(last(sizeof event.text - 1 - member.size(), name), event.text).out;
  if (!member.empty()) *end++ = '.';
  event.size = static_cast<uint8_t>(std::ranges::copy(member, end).out - event.text);
  ring[recorded.fetch_add(1, std::memory_order_relaxed) % RecentEvent::kKept] = event;
}

void for_each_recent_event(FunctionRef<void(const RecentEvent&)> action) {
  const uint64_t end = recorded.load();
  for (uint64_t i = end - std::min<uint64_t>(end, RecentEvent::kKept); i < end; ++i)
    action(ring[i % RecentEvent::kKept]);
}

}  // namespace cortado
