#include "slotcode/block_queue.h"

#include <algorithm>

#include "classfile/bytecode_reader.h"

namespace cortado {
namespace {

constexpr CodeBuilder::Label kNoLabel = -1;
// Nested subroutines multiply the contexts, even if they hold no instruction.
constexpr size_t kMostContexts = 1 << 16;
constexpr size_t kMostLabelCells = 1 << 24;

}  // namespace

BlockQueue::BlockQueue(const Code& bytecode, CodeBuilder& code, OperandStack& stack)
    : bytecode_(bytecode), code_(code), stack_(stack), numbers_(bytecode.bytes.size() + 1) {
  const auto number = [&](Bci bci) {
    if (numbers_[raw(bci)] == 0) numbers_[raw(bci)] = block_count_++;
    return numbers_[raw(bci)];
  };
  // A handler is a block of its own, apart from any that a jump to the same bytecode enters.
  for (const ExceptionHandler& row : bytecode.handlers) handler_numbers_.push_back(number(row.handler));
  for (const ExceptionHandler& row : bytecode.handlers) numbers_[raw(row.handler)] = 0;

  for (const Bytecode each : Bytecodes(bytecode.bytes)) {
    if (each.info().is_branch()) number(each.branch_target());
    if (each.opcode() == Opcode::k_jsr || each.opcode() == Opcode::k_jsr_w) number(each.next_bci());
    if (each.info().is_switch()) {
      const SwitchTable table = each.switch_table();
      number(table.default_target());
      for (size_t i = 0; i < table.size(); ++i) number(table[i].target());
    }
  }
}

CodeBuilder::Label BlockQueue::label_of(uint32_t number, Bci bci, bool is_handler) {
  std::vector<CodeBuilder::Label>& labels = contexts_[context_].labels;
  if (labels.empty()) labels.assign(block_count_, kNoLabel);
  if (labels[number] == kNoLabel) {
    labels[number] = code_.new_label();
    const auto first_type = static_cast<uint32_t>(types_.size());
    if (!is_handler) stack_.save_types(types_);
    pending_.push({bci, is_handler, context_, labels[number], first_type, is_handler ? 0 : stack_.depth()});
  }
  return labels[number];
}

CodeBuilder::Label BlockQueue::label_of(Bci bci) { return label_of(numbers_[raw(bci)], bci, false); }

uint16_t BlockQueue::handlers_of(Bci bci, std::optional<CodeBuilder::Label> last_resort) {
  const uint32_t at = raw(bci);
  if (last_range_.context == context_ && at >= last_range_.start && at < last_range_.end)
    return last_range_.set;
  if (code_.is_too_large()) return 0;

  HandlerRange range{context_, 0, UINT32_MAX, 0};
  std::vector<CatchTarget> targets;
  bool catches_all = false;
  for (size_t i = 0; i < bytecode_.handlers.size() && !catches_all; ++i) {
    const ExceptionHandler& row = bytecode_.handlers[i];
    for (const uint32_t edge : {raw(row.start), raw(row.end)}) {
      if (edge <= at) range.start = std::max(range.start, edge);
      if (edge > at) range.end = std::min(range.end, edge);
    }
    if (!row.covers(bci)) continue;
    targets.push_back(
        {row.catch_type, static_cast<uint32_t>(label_of(handler_numbers_[i], row.handler, true))});
    catches_all = row.catch_type == kNoCpIndex;
  }
  if (last_resort && !catches_all) targets.push_back({kNoCpIndex, static_cast<uint32_t>(*last_resort)});
  range.set = code_.add_handler_set(targets);
  last_range_ = range;
  return range.set;
}

std::optional<BlockQueue::Block> BlockQueue::begin_next() {
  if (pending_.empty()) return std::nullopt;
  const Block block = pending_.top();
  pending_.pop();
  context_ = block.context;
  code_.bind(block.label);
  stack_.restore(std::span(types_).subspan(block.first_type, block.depth));
  return block;
}

void BlockQueue::enter_subroutine(Bci start, Bci return_bci) {
  // Subroutines do not recurse (JVMS 4.9.2), so one that is in the chain was left without a ret.
  uint32_t parent = context_;
  for (uint32_t each = context_; each != 0; each = contexts_[each].parent) {
    if (contexts_[each].start == start) parent = contexts_[each].parent;
  }
  const auto [known, is_new] =
      context_numbers_.try_emplace({parent, return_bci}, static_cast<uint32_t>(contexts_.size()));
  context_ = known->second;
  if (is_new) contexts_.push_back({parent, start, return_bci, -1, {}});
}

bool BlockQueue::is_too_large() const {
  return contexts_.size() > kMostContexts || contexts_.size() * block_count_ > kMostLabelCells;
}

void BlockQueue::note_return_address(uint16_t local) {
  // Addresses leave the operand stack innermost first.
  uint32_t owner = context_;
  while (owner != 0 && contexts_[owner].address_local >= 0) owner = contexts_[owner].parent;
  if (owner != 0) contexts_[owner].address_local = local;
}

Bci BlockQueue::leave_subroutine(uint16_t local) {
  uint32_t leaving = context_;
  while (leaving != 0 && contexts_[leaving].address_local != local) leaving = contexts_[leaving].parent;
  if (leaving == 0) leaving = context_;
  context_ = contexts_[leaving].parent;
  return contexts_[leaving].return_bci;
}

}  // namespace cortado
