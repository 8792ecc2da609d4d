#include "x86/emitter.h"

#include <cstring>

#include "code/fault_sites.h"
#include "object/method.h"
#include "runtime/execution/engines.h"
#include "runtime/observer.h"
#include "support/check.h"
#include "support/flags.h"

namespace cortado {

void Emitter::FatalErrors::handleError(asmjit::Error /*error*/, const char* message,
                                       asmjit::BaseEmitter* /*origin*/) {
  fatal("cannot assemble: {}", message);
}

Emitter::Emitter() : base_(code_cache->next_stub()) {
  holder_.init(asmjit::Environment::host(), base_);
  holder_.setErrorHandler(&errors_);
  holder_.attach(this);
  addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
}

void Emitter::call_stub(CodeAddress stub) {
  call(Imm(stub));
  stub_references_.push_back(static_cast<uint32_t>(offset()));
}

void Emitter::jump_stub(CodeAddress stub) {
  long_().jmp(Imm(stub));
  stub_references_.push_back(static_cast<uint32_t>(offset()));
}

void Emitter::call_vm(VmCall call, const Operand& first, const Operand& second) {
  const auto pass = [&](const Gp& to, const Operand& from) {
    if (from.isNone() || (from.isReg() && from.id() == to.id())) return;
    move(from.isImm() ? to.r32() : sized(to, from.size()), from);
  };
  pass(x86::rax, first);
  pass(x86::rcx, second);
  call_stub(engines.stubs.vm_call(call));
}

Label Emitter::cold(std::function<void()> body) {
  cold(newLabel(), std::move(body));
  return cold_.back().label;
}

void Emitter::record_positions_in(std::vector<CodePosition>& positions) {
  positions_ = &positions;
  add_position(0, CodePosition::kPrologue);
}

void Emitter::add_position(uint32_t scope, uint32_t index) {
  position_ = {static_cast<uint32_t>(offset()), scope, index};
  if (!positions_->empty() && positions_->back().code_offset == position_.code_offset) positions_->pop_back();
  positions_->push_back(position_);
}

void Emitter::emit_cold_code() {
  while (!cold_.empty()) {
    // Cold code may have cold code of its own.
    for (const auto& [label, body, position, shape] : std::exchange(cold_, {})) {
      set_position(position.scope, position.index);
      set_shape(shape);
      bind(label);
      body();
    }
  }
}

void Emitter::return_with_shape(FrameShape shape) {
  set_shape(shape);
  ret();
  set_shape(FrameShape::kFramed);
}

void Emitter::load_class(const Gp& to, const Gp& reference) {
  mov(to.r32(), field(reference, Header::kClassWord, 4));
  and_(to.r32(), static_cast<int32_t>(Header::kClassMask));
}

void Emitter::call_entry() {
  mov(x86::ecx, MEMBER(x86::rax, Method, entry));
  call(x86::rcx);
}

void Emitter::jump_to_entry() {
  mov(x86::ecx, MEMBER(x86::rax, Method, entry));
  jmp(x86::rcx);
}

void Emitter::publish_fault_sites(CodeAddress address) {
  const auto at = [&](size_t position) { return address + static_cast<CodeAddress>(position); };
  for (const auto& [start, end, landing] : fault_sites_) {
    code_cache->fault_sites().add({at(start), at(end), at(holder_.labelOffset(landing))});
  }
}

void Emitter::publish_shapes(CodeAddress address) {
  for (size_t i = 0; i < shape_changes_.size(); ++i) {
    const auto [start, shape] = shape_changes_[i];
    const size_t end = i + 1 < shape_changes_.size() ? shape_changes_[i + 1].start : offset();
    frame_shapes->set(address + static_cast<CodeAddress>(start), end - start, shape);
  }
}

void Emitter::copy_to(CodeAddress address) {
  CHECK(!holder_.hasUnresolvedLinks() && !holder_.hasRelocEntries());
  publish_fault_sites(address);
  publish_shapes(address);
  std::byte* const copy = code_cache->writable(address);
  std::memcpy(copy, bytes().data(), bytes().size());
  for (const uint32_t end : stub_references_) {
    uint32_t distance = 0;
    std::memcpy(&distance, copy + end - sizeof distance, sizeof distance);
    distance += base_ - address;
    std::memcpy(copy + end - sizeof distance, &distance, sizeof distance);
  }
}

CodeAddress Emitter::finish_stub(std::string_view name) {
  emit_cold_code();
  CHECK(base_ == code_cache->next_stub() && !holder_.hasUnresolvedLinks() && !holder_.hasRelocEntries());
  code_cache->add_stub(bytes());
  publish_fault_sites(base_);
  publish_shapes(base_);
  notify(&Observer::on_stub, base_, static_cast<uint32_t>(bytes().size()), name);
  return base_;
}

}  // namespace cortado
