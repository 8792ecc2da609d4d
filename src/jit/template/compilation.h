// What the parts of one compilation share.
#pragma once

#include <cstdint>
#include <vector>

#include "code/compilation_notes.h"
#include "code/compiled_method.h"
#include "jit/template/frame_state.h"
#include "jit/template/mover.h"
#include "support/arena.h"
#include "x86/emitter.h"

namespace cortado {

struct JumpTable {
  Label start;
  std::vector<Label> targets;
};

struct Compilation {
  // Both lend their memory, so that a large method does not spend its time on page faults.
  Compilation(ChunkSource& chunks, CodeDescription& empty_description)
      : arena(Arena::Sharing::kPrivate, &chunks), description(empty_description) {}

  Arena arena;
  Emitter as;
  CodeDescription& description;
  Mover mover{as, description};
  FrameState state{mover, arena};
  CompilationNotes* notes = nullptr;  // Null unless a probe wants them.

  std::vector<JumpTable> jump_tables;
  // The frame's size is known only at the end. These instructions, which free the frame, are redone then.
  std::vector<size_t> frame_exits;
  uint32_t compiled_instructions = 0;
  uint32_t bytecode_size = 0;  // With that of inlined methods.
};

}  // namespace cortado
