// -XX:+GdbJit: shows generated code to gdb through its JIT interface, so that backtraces name it and go past
// it.
#include <map>

#include "code/compiled_method.h"
#include "probes/debug_image.h"
#include "probes/method_names.h"
#include "probes/probes.h"
#include "runtime/observer.h"
#include "support/flags.h"
#include "support/futex_lock.h"
#include "x86/stubs.h"

namespace cortado {

struct GdbEntry {
  GdbEntry* next;
  GdbEntry* previous;
  const char* image;
  uint64_t image_size;
};

struct GdbDescriptor {
  enum class Action : uint32_t {
    kNone,
    kRegister,
    kUnregister
  };  // NOLINT(performance-enum-size): gdb's layout.

  uint32_t version = 1;
  Action action = Action::kNone;
  GdbEntry* relevant = nullptr;
  GdbEntry* first = nullptr;
};

// gdb finds these two by name, and reads the first whenever the second is called.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
constinit GdbDescriptor __jit_debug_descriptor;
[[gnu::noinline]] void __jit_debug_register_code() {
  asm volatile("" ::"r"(&__jit_debug_descriptor) : "memory");
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace {

FrameRules rules_for_shared_stubs(uint32_t start) {
  FrameRules rules;
  for (const StubFrame& stub : shared_stub_frames()) {
    rules.from(stub.start - start).depth(stub.depth);
    for (uint32_t i = 0; i < stub.saved_for_cpp.size(); ++i) rules.pushed(stub.saved_for_cpp[i], i);
  }
  return rules;
}

class GdbJit final : public Observer {
 public:
  void on_stub(uint32_t start, uint32_t size, std::string_view name) override {
    if (start != shared_stub_frames().front().start) return;
    add(start, debug_image(start, size, name, rules_for_shared_stubs(start)));
    // gdb takes milliseconds for each piece, so all the handlers to come are one.
    const auto rest = static_cast<uint32_t>(code_cache->capacity() - code_cache->block_capacity() - size);
    add(start + size, debug_image(start + size, rest, "interpreter", FrameRules().interpreted_depth()));
  }

  void on_compiled(const CompilationEvent& event) override {
    // The first instruction makes the frame.
    const CompiledMethod& code = event.code;
    add(code.entry(), debug_image(code.entry(), code.instructions_size, display_name(code.method()),
                                  FrameRules().from(1).depth(code.frame_size)));
  }

  void on_freed(const CompiledMethod& code) override {
    const FutexLock::Guard guard(lock_);
    GdbEntry& entry = pieces_.at(code.entry()).entry;
    (entry.previous != nullptr ? entry.previous->next : __jit_debug_descriptor.first) = entry.next;
    if (entry.next != nullptr) entry.next->previous = entry.previous;
    announce(GdbDescriptor::Action::kUnregister, entry);
    pieces_.erase(code.entry());
  }

 private:
  struct Piece {
    RecordBytes image;
    GdbEntry entry{};
  };

  static void announce(GdbDescriptor::Action action, GdbEntry& entry) {
    __jit_debug_descriptor.action = action;
    __jit_debug_descriptor.relevant = &entry;
    __jit_debug_register_code();
  }

  void add(uint32_t start, RecordBytes image) {
    const FutexLock::Guard guard(lock_);
    Piece& piece = pieces_[start] = {std::move(image)};
    GdbEntry& entry = piece.entry;
    entry = {__jit_debug_descriptor.first, nullptr, std::string_view(piece.image).begin(),
             piece.image.size()};
    if (entry.next != nullptr) entry.next->previous = &entry;
    __jit_debug_descriptor.first = &entry;
    announce(GdbDescriptor::Action::kRegister, entry);
  }

  FutexLock lock_;
  std::map<uint32_t, Piece> pieces_;
};

}  // namespace

bool start_gdb_jit(std::string& /*error*/) {
  if (flags().GdbJit) add_observer(*new GdbJit);
  return true;
}

}  // namespace cortado
