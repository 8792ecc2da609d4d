#include "classfile/verifier/method_verifier.h"

#include <algorithm>
#include <functional>

#include "support/symbols.h"

namespace cortado {

MethodVerifier::MethodVerifier(VerifyContext& context)
    : context_(context),
      pool_(context.file.pool),
      code_(*context.method->code),
      method_types_(context.types_of(context.method->descriptor)),
      instruction_starts_(code_.bytes.size()),
      stack_maps_(context, instruction_starts_),
      frame_(context) {}

Result<void> MethodVerifier::verify() {
  TRY(find_instructions());
  TRY(check_local_variable_table());
  TRY(stack_maps_.decode(method_types_));
  TRY(prepare_handlers());

  frame_.reset_to(stack_maps_.initial_frame());
  std::span<const StackMapFrame> frames_ahead = stack_maps_.frames();
  bool falls_through = true;
  for (const Bytecode bytecode : Bytecodes(code_.bytes)) {
    context_.bci = bytecode.bci();
    if (!frames_ahead.empty() && frames_ahead.front().bci == bytecode.bci()) {
      if (falls_through) TRY(frame_.check_fits(frames_ahead.front()));
      frame_.reset_to(frames_ahead.front());
      frames_ahead = frames_ahead.subspan(1);
    } else if (!falls_through) {
      return context_.reject("Expecting a stack map frame after an unconditional jump");
    }
    if (on_instruction != nullptr) (*on_instruction)(bytecode.bci(), frame_);
    TRY(check_handlers(bytecode.bci()));
    TRY(check_instruction(bytecode));
    falls_through = bytecode.info().falls_through();
  }
  if (falls_through) return context_.reject("Control flow falls off the end of the code");
  return {};
}

Result<void> MethodVerifier::find_instructions() {
  for (size_t offset = 0; offset < code_.bytes.size();) {
    const auto bci = static_cast<Bci>(offset);
    if (!is_decodable(code_.bytes, offset)) {
      context_.bci = bci;
      return context_.reject("Bad instruction");
    }
    instruction_starts_[offset] = true;
    offset += Bytecode(code_.bytes, bci).length();
  }
  return {};
}

Result<void> MethodVerifier::check_local_variable_table() {
  for (const LocalVariable& variable : code_.local_variables) {
    const size_t start = raw(variable.start.get());
    const size_t end = start + variable.length;
    if (!is_boundary(start) || (end != code_.bytes.size() && !is_boundary(end))) {
      return context_.reject_format("The local variable range {} to {} splits an instruction", start, end);
    }
  }
  return {};
}

Result<void> MethodVerifier::prepare_handlers() {
  const VerificationType throwable(sym::java_lang_Throwable);
  for (const ExceptionHandler& entry : code_.handlers) {
    if (!is_boundary(raw(entry.start)) || !is_boundary(raw(entry.handler)) ||
        (raw(entry.end) != code_.bytes.size() && !is_boundary(raw(entry.end)))) {
      return context_.reject_format(
          "The exception table entry from {} to {} with handler {} splits an instruction", entry.start,
          entry.end, entry.handler);
    }
    const VerificationType caught =
        entry.catch_type == kNoCpIndex ? throwable : VerificationType(pool_.class_name(entry.catch_type));
    if (!TRY(context_.is_assignable(caught, throwable))) {
      return context_.reject("Catch type {} is not a subclass of Throwable", caught.to_string());
    }
    const StackMapFrame* frame = stack_maps_.find(raw(entry.handler));
    if (frame == nullptr)
      return context_.reject("Expecting a stack map frame at exception handler {}", entry.handler);
    waiting_handlers_.push_back({entry.start, entry.end, caught, frame});
  }
  std::ranges::sort(waiting_handlers_, std::greater(), &Handler::start);
  return {};
}

// A handler is checked where its range starts, and again only where the locals have changed.
Result<void> MethodVerifier::check_handlers(Bci bci) {
  const auto check = [&](const Handler& handler) {
    return frame_.check_fits(*handler.frame, {&handler.caught, 1});
  };
  if (frame_.version() != version_that_fits_handlers_) {
    std::erase_if(active_handlers_, [&](const Handler& handler) { return handler.end <= bci; });
    for (const Handler& handler : active_handlers_) TRY(check(handler));
    version_that_fits_handlers_ = frame_.version();
  }
  for (; !waiting_handlers_.empty() && waiting_handlers_.back().start == bci; waiting_handlers_.pop_back()) {
    TRY(check(active_handlers_.emplace_back(waiting_handlers_.back())));
  }
  return {};
}

Result<void> MethodVerifier::check_jump(int64_t offset) {
  const StackMapFrame* target = stack_maps_.find(offset);
  if (target == nullptr) return context_.reject("Expecting a stack map frame at branch target {}", offset);
  return frame_.check_fits(*target);
}

Result<void> MethodVerifier::check_switch(Bytecode bytecode) {
  const SwitchTable table = bytecode.switch_table();
  if (context_.file.major_version < kJava7Version) {
    const Bytes padding(&code_.bytes[raw(bytecode.bci()) + 1], table.begin_of_words());
    if (std::ranges::any_of(padding, std::identity())) return context_.reject("Nonzero padding in a switch");
  }
  TRY(check_jump(table.default_offset()));
  for (size_t i = 0; i < table.size(); ++i) {
    if (i > 0 && table[i].key <= table[i - 1].key)
      return context_.reject("The keys of a lookupswitch are not in order");
    TRY(check_jump(table[i].offset));
  }
  return {};
}

}  // namespace cortado
