#include "jit/template/mover.h"

#include <algorithm>

namespace cortado {
namespace {

constexpr Register kTemporary = x86::Gp::kIdCx;

bool needs_store(const SlotValue& from, const SlotValue& to) { return to.in_frame && !from.in_frame; }

}  // namespace

Mover::Mover(Emitter& as, CodeDescription& description)
    : as_(as), description_(description), literals_label_(as.newLabel()), objects_label_(as.newLabel()) {}

Mem Mover::literal(uint64_t bits, uint32_t size) {
  literals_.push_back(bits);
  return x86::ptr(literals_label_, static_cast<int32_t>((literals_.size() - 1) * sizeof bits), size);
}

uint32_t Mover::object_index(uint64_t ref) {
  const auto [entry, is_new] = object_indexes_.try_emplace(ref, description_.objects.size());
  if (is_new) description_.objects.push_back(static_cast<HeapRef>(ref));
  return entry->second;
}

Mem Mover::object_cell(uint64_t ref) {
  return x86::dword_ptr(objects_label_, static_cast<int32_t>(object_index(ref) * sizeof(HeapRef)));
}

void Mover::emit_constants() {
  as_.align(asmjit::AlignMode::kData, sizeof(uint64_t));
  as_.bind(literals_label_);
  as_.embed(literals_.data(), std::span(literals_).size_bytes());
  as_.bind(objects_label_);
  description_.objects_offset = static_cast<uint32_t>(as_.offset());
  as_.embed(description_.objects.data(), std::span(description_.objects).size_bytes());
}

void Mover::load(Register to, const SlotValue& from) {
  if (from.reg == to) return;
  if (is_float_register(to)) {
    const Xmm target = float_register(to);
    if (!from.has_register()) {
      as_.movq(target, from.is_constant ? literal(from.bits, 8) : frame_slot(from.slot));
    } else if (is_float_register(from.reg)) {
      as_.movaps(target, float_register(from.reg));
    } else {
      as_.movq(target, general_register(from.reg));
    }
    return;
  }
  const Gp target = general_register(to);
  if (from.has_register()) {
    if (is_float_register(from.reg)) {
      as_.movq(target, float_register(from.reg));
    } else {
      as_.mov(target, general_register(from.reg));
    }
  } else if (!from.is_constant) {
    as_.mov(target, frame_slot(from.slot));
  } else if (from.constant_object() != nullptr) {
    as_.mov(target.r32(), object_cell(from.bits));
  } else {
    as_.mov(from.bits <= UINT32_MAX ? Gp(target.r32()) : target, from.bits);
  }
}

void Mover::store(const Mem& to, const SlotValue& from) {
  if (from.has_register() && is_float_register(from.reg)) {
    as_.movq(to, float_register(from.reg));
  } else if (from.has_register()) {
    as_.mov(to, general_register(from.reg));
  } else if (from.is_constant && from.constant_object() == nullptr && from.bits <= INT32_MAX) {
    as_.mov(to, from.bits);
  } else {
    load(kTemporary, from);
    as_.mov(to, general_register(kTemporary));
  }
}

void Mover::load_all(std::span<Move> moves) {
  size_t left = moves.size();
  while (left > 0) {
    uint32_t sources = 0;
    for (const Move& move : moves.first(left)) {
      if (move.from.has_register() && move.from.reg != move.to) sources |= 1U << move.from.reg;
    }
    const size_t before = left;
    for (size_t i = left; i-- > 0;) {
      if ((sources >> moves[i].to & 1) != 0 && moves[i].from.reg != moves[i].to) continue;
      load(moves[i].to, moves[i].from);
      moves[i] = moves[--left];
    }
    if (left != before) continue;

    // Only cycles are left: open one.
    const Register opened = moves[0].from.reg;
    load(kTemporary, moves[0].from);
    for (Move& move : moves.first(left)) {
      if (move.from.reg == opened) move.from.reg = kTemporary;
    }
  }
}

bool Mover::needs_transfer(Snapshot from, Snapshot to) {
  return !std::ranges::equal(from, to, [](const SlotValue& source, const SlotValue& target) {
    return !needs_store(source, target) && (!target.has_register() || target.reg == source.reg);
  });
}

void Mover::transfer(Snapshot from, Snapshot to) {
  CHECK(from.size() == to.size());
  Move moves[SavedRegisters::kCount];
  size_t move_count = 0;
  uint32_t targets = 0;
  for (size_t i = 0; i < to.size(); ++i) {
    if (needs_store(from[i], to[i])) store(frame_slot(to[i].slot), from[i]);
    // Slots that share a register hold the same value, so any of them serves.
    if (!to[i].has_register() || (targets >> to[i].reg & 1) != 0) continue;
    targets |= 1U << to[i].reg;
    if (from[i].reg != to[i].reg) moves[move_count++] = {to[i].reg, from[i]};
  }
  load_all({moves, move_count});
}

}  // namespace cortado
