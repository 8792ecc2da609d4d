// AsmJit's assembler, with code that goes out of line and calls that reach the stubs.
#pragma once

#include <asmjit/x86/x86assembler.h>

#include <functional>
#include <span>
#include <string_view>
#include <vector>

#include "code/code_cache.h"
#include "code/compiled_method.h"
#include "code/frame_shapes.h"
#include "runtime/execution/vm_calls.h"
#include "x86/conventions.h"

namespace cortado {

class Emitter : public x86::Assembler {
 public:
  Emitter();

  // The address that the next instruction will have if the code becomes the cache's next stub.
  CodeAddress stub_address() const { return base_ + static_cast<CodeAddress>(offset()); }

  void call_stub(CodeAddress stub);
  void jump_stub(CodeAddress stub);
  // Passes up to two registers, immediates or memory words. Neither may be rdx, nor the second rax.
  void call_vm(VmCall call, const Operand& first = {}, const Operand& second = {});

  // Returns the label of code that `body` will emit after the main path.
  Label cold(std::function<void()> body);
  void cold(const Label& label, std::function<void()> body) {
    cold_.push_back({label, std::move(body), position_, shape_});
  }
  void emit_cold_code();

  // Says what the code from here on is made for, and with it its cold code.
  void set_position(uint32_t scope, uint32_t index) {
    if (positions_ != nullptr) add_position(scope, index);
  }
  void record_positions_in(std::vector<CodePosition>& positions);

  // Says what the stack looks like at the instructions from here on, and at the start of their cold code.
  void set_shape(FrameShape shape) {
    shape_ = shape;
    if (frame_shapes != nullptr) shape_changes_.push_back({offset(), shape});
  }
  // Returns from a frame that has been popped, and then goes on with the shape of a whole frame.
  void return_with_shape(FrameShape shape);

  // A bus error in the code from offset `start` up to here goes on at `landing`.
  void add_fault_site(size_t start, const Label& landing) {
    fault_sites_.push_back({start, offset(), landing});
  }

  // For operands whose kind depends on the tier.
  void move(const Operand& to, const Operand& from) { emit(Inst::kIdMov, to, from); }
  void compare(const Operand& left, const Operand& right) { emit(Inst::kIdCmp, left, right); }

  void load_class(const Gp& to, const Gp& reference);
  // Enters the method in eax.
  void call_entry();
  void jump_to_entry();

  void copy_to(CodeAddress address);
  // Emits the cold code and makes the whole a permanent stub. The caller holds the lock for stubs.
  CodeAddress finish_stub(std::string_view name);

 private:
  // A wrong instruction is a bug in a template.
  struct FatalErrors final : asmjit::ErrorHandler {
    void handleError(asmjit::Error error, const char* message, asmjit::BaseEmitter* origin) override;
  };

  struct ColdCode {
    Label label;
    std::function<void()> body;
    CodePosition position;
    FrameShape shape;
  };

  struct ShapeChange {
    size_t start;
    FrameShape shape;
  };

  struct PendingFaultSite {
    size_t start;
    size_t end;
    Label landing;
  };

  std::span<uint8_t> bytes() { return {bufferData(), offset()}; }
  void add_position(uint32_t scope, uint32_t index);
  void publish_fault_sites(CodeAddress address);
  void publish_shapes(CodeAddress address);

  CodeAddress base_;
  FatalErrors errors_;
  asmjit::CodeHolder holder_;
  std::vector<ColdCode> cold_;
  std::vector<CodePosition>* positions_ = nullptr;
  CodePosition position_{};
  FrameShape shape_ = FrameShape::kNone;
  std::vector<ShapeChange> shape_changes_;
  std::vector<PendingFaultSite> fault_sites_;
  std::vector<uint32_t> stub_references_;  // The ends of the instructions.
};

}  // namespace cortado
