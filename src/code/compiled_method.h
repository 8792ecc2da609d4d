// A compiled method, and what each return address in it means.
//
// A compiled frame is the interpreter's frame of the method, followed by those of its inlined
// callees. Its slots are numbered across all of them; a scope is one of these frames.
//
// It lies in one block of the code cache, before its code and its tables, and C++ reaches it through
// the writable view.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "code/code_cache.h"
#include "object/method.h"
#include "object/roots.h"

namespace cortado {

class ClassGroup;

struct Scope {
  Method* method;
  uint32_t parent;        // Scope 0 is the compiled method itself, and has none.
  uint32_t caller_index;  // The call, in the parent's slot code.
  uint32_t first_slot;
};

// One place where a slot's value can be found. A value may be in several at once.
struct SlotLocation {
  enum class Kind : uint8_t {
    kFrame,
    kRegister,  // `payload` indexes SavedRegisters.
    kNumber,    // `payload` indexes the method's numbers.
    kObject,    // `payload` indexes the method's object cells.
  };

  uint16_t slot;
  Kind kind;
  bool is_reference;
  uint32_t payload;
};

// What compiled code has met that it was not compiled for.
enum class TrapReason : uint8_t {
  kNone,
  kNeverRan,
  kHandlerNeverRan,
  kOtherClass,
  kOtherMethod,
  kLeafDeclined,
};

// Why code has stopped being its method's entry.
enum class RetireReason : uint8_t { kNone, kReplaced, kTraps, kUnused, kOverridden, kClassUnloaded };

// A call, to Java or into the VM.
struct Site {
  uint32_t return_offset;
  uint32_t scope;
  uint32_t index;  // Of the instruction, in the scope's slot code.
  uint32_t first_location;
  uint32_t location_count;
  // What the interpreter does if it takes over on return: the same instruction again, or the next
  // one, with the returned value as the result.
  bool completes_instruction;
  TrapReason trap = TrapReason::kNone;
};

// Where control can come in with every live slot in the frame: a handler, or a running loop.
struct SideEntry {
  uint32_t scope;
  uint32_t index;
  uint32_t code_offset;
};

// The instruction that the machine code from here up to the next position was made for.
struct CodePosition {
  static constexpr uint32_t kPrologue = UINT32_MAX;  // An index: the frame may not be built yet.

  uint32_t code_offset;
  uint32_t scope;
  uint32_t index;
};

// Set during boot by a probe that needs CompiledMethod::positions.
inline bool keeps_code_positions = false;

// What a compiler hands over.
struct CodeDescription {
  // Keeps the tables' memory.
  void clear();
  void rely_on(const Class& cls);

  uint32_t frame_size = 0;
  uint32_t instructions_size = 0;  // Tables and constants follow.
  uint32_t objects_offset = 0;     // The cells are part of the code, which loads them relative to itself.
  std::vector<HeapRef> objects;
  std::vector<uint64_t> numbers;
  std::vector<Scope> scopes;
  std::vector<Site> sites;  // In rising order of address.
  std::vector<SlotLocation> locations;
  std::vector<CodePosition> positions;  // In rising order of address.
  std::vector<SideEntry> handlers;
  std::vector<SideEntry> loop_entries;
  std::vector<Method*> not_overridden;  // The code is right only while nothing overrides these.
  std::vector<ClassGroup*> groups;      // The unloadable ones whose classes and methods it names.
};

class alignas(CodeCache::kBlockAlignment) CompiledMethod {
 public:
  enum class State : uint8_t {
    kInUse,
    kRetired,  // Gets no new calls, but its frames may run on.
    kInvalid,  // Its frames must not run on.
  };

  // Null if the cache is full. The caller then writes `code_size` bytes of code for entry().
  static CompiledMethod* create(CodeCache& cache, const CodeDescription& description, uint32_t code_size);
  void destroy(CodeCache& cache);

  static CompiledMethod& containing(const CodeCache& cache, CodeAddress address) {
    return *reinterpret_cast<CompiledMethod*>(cache.writable(cache.block_containing(address)));
  }

  Method& method() const { return *scopes[0].method; }
  CodeAddress entry() const { return block_ + sizeof(CompiledMethod); }
  uint32_t block_size() const { return block_size_; }

  const Site& site_at(CodeAddress return_address) const;
  std::span<const SlotLocation> locations_of(const Site& site) const {
    return locations_.subspan(site.first_location, site.location_count);
  }
  // Needs keeps_code_positions.
  const CodePosition& position_at(CodeAddress address) const;
  // Zero if there is none.
  CodeAddress handler_at(uint32_t scope, uint32_t index) const { return find(handlers_, scope, index); }
  CodeAddress loop_entry_at(uint32_t index) const { return find(loop_entries, 0, index); }

  // Returns whether a young object remains.
  bool visit_objects(RootVisitor& visitor) const;

  uint32_t frame_size = 0;
  uint32_t code_size = 0;
  uint32_t instructions_size = 0;
  uint32_t id = 0;
  uint32_t traps = 0;
  State state = State::kInUse;
  RetireReason retire_reason = RetireReason::kNone;
  bool awaits_call = false;  // Its method's entry is diverted, to find out whether it is still used.
  bool has_frames = false;   // Scratch for sweeping.
  std::span<HeapRef> objects;
  std::span<const uint64_t> numbers;
  std::span<const Scope> scopes;
  std::span<const CodePosition> positions;
  std::span<const SideEntry> loop_entries;
  std::span<Method* const> not_overridden;
  std::span<ClassGroup* const> groups;

 private:
  CodeAddress find(std::span<const SideEntry> entries, uint32_t scope, uint32_t index) const;

  CodeAddress block_ = 0;
  uint32_t block_size_ = 0;
  std::span<const Site> sites_;
  std::span<const SlotLocation> locations_;
  std::span<const SideEntry> handlers_;
};

}  // namespace cortado
