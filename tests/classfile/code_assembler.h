// Assembles a method's code from words separated by blanks:
//
//   iload_0 ifeq done   ldc "text   getfield p/C.x:I   invokestatic interface:p/I.f:()V   done:
//   ldc2_w 5L   ldc 1.5F   ldc p/C.class   ldc #7   wide iinc 300 -1   newarray 10
//   tableswitch fallback 0=zero,1=one          a default label, then keys with labels
//   .catch from to handler p/E                 `any` catches everything
//   .frame I,J,p/C|@label                      locals|stack; T I F D J N(ull) U(ninitializedThis)
//   .byte 240
#pragma once

#include <algorithm>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "classfile/descriptor.h"
#include "classfile/opcodes.h"
#include "support/check.h"
#include "tests/classfile/pool_builder.h"

namespace cortado {

struct AssembledCode {
  ByteWriter instructions;
  std::vector<ByteWriter> handlers;
  std::vector<ByteWriter> frames;
};

class CodeAssembler {
 public:
  static AssembledCode assemble(PoolBuilder& pool, std::string_view text) {
    // The first pass only places the labels.
    Labels labels;
    CodeAssembler(pool, labels, text).run();
    return CodeAssembler(pool, labels, text).run();
  }

 private:
  using Labels = std::map<std::string_view, int64_t>;

  CodeAssembler(PoolBuilder& pool, Labels& labels, std::string_view text)
      : pool_(pool), labels_(labels), rest_(text) {}

  AssembledCode run() {
    for (std::string_view first = word(); !first.empty(); first = word()) {
      if (first.ends_with(':')) {
        labels_[first.substr(0, first.size() - 1)] = out_.size();
      } else if (first == ".byte") {
        out_.u1(number(word()));
      } else if (first == ".catch") {
        add_handler();
      } else if (first == ".frame") {
        add_frame(word());
      } else {
        add_instruction(first, false);
      }
    }
    return code_;
  }

  std::string_view word() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(" \n"), rest_.size()));
    const std::string_view next = rest_.substr(0, rest_.find_first_of(" \n"));
    rest_.remove_prefix(next.size());
    return next;
  }

  static int64_t number(std::string_view text) { return std::stoll(std::string(text)); }

  void add_handler() {
    ByteWriter& row = code_.handlers.emplace_back();
    for (int i = 0; i < 3; ++i) row.u2(labels_[word()]);
    const std::string_view type = word();
    row.index(type == "any" ? kNoCpIndex : pool_.class_ref(type));
  }

  std::vector<ByteWriter> frame_types(std::string_view list) {
    std::vector<ByteWriter> types;
    while (!list.empty()) {
      std::string_view type = take_until(list, ',');
      if (take_prefix(type, "@")) {
        types.push_back(ByteWriter().u1(8).u2(labels_[type]));
      } else if (const size_t tag = std::string_view("TIFDJNU").find(type); type.size() == 1 && tag < 7) {
        types.push_back(ByteWriter().u1(static_cast<int>(tag)));
      } else {
        types.push_back(ByteWriter().u1(7).index(pool_.class_ref(type)));
      }
    }
    return types;
  }

  void add_frame(std::string_view types) {
    ByteWriter& frame = code_.frames.emplace_back().u1(255).u2(out_.size() - last_frame_ - 1);
    frame.table(frame_types(take_until(types, '|'))).table(frame_types(types));
    last_frame_ = out_.size();
  }

  CpIndex constant(std::string_view text) {
    if (take_prefix(text, "\"")) return pool_.string(text);
    if (text.ends_with(".class")) return pool_.class_ref(take_until(text, '.'));
    if (text.ends_with('L')) return pool_.long_value(number(text));
    if (text.ends_with('F')) return pool_.float_value(std::stof(std::string(text)));
    if (text.ends_with('D')) return pool_.double_value(std::stod(std::string(text)));
    return pool_.int_value(static_cast<int32_t>(number(text)));
  }

  CpIndex pool_operand(Opcode opcode, std::string_view text) {
    if (take_prefix(text, "#")) return static_cast<CpIndex>(number(text));
    if (opcode <= Opcode::k_ldc2_w) return constant(text);
    if (opcode <= Opcode::k_putfield) return pool_.member_ref(CpTag::kFieldref, text);
    if (!is_invoke(opcode)) return pool_.class_ref(text);
    const bool in_interface = take_prefix(text, "interface:") || opcode == Opcode::k_invokeinterface;
    return pool_.member_ref(in_interface ? CpTag::kInterfaceMethodref : CpTag::kMethodref, text);
  }

  void add_switch(bool is_dense, int64_t start) {
    while (out_.size() % 4 != 0) out_.u1(0);
    out_.u4(labels_[word()] - start);
    std::string_view cases = word();
    const int64_t count = std::ranges::count(cases, '=');
    if (is_dense) {
      out_.u4(number(cases)).u4(number(cases) + count - 1);
    } else {
      out_.u4(count);
    }
    while (!cases.empty()) {
      const int64_t key = number(take_until(cases, '='));
      if (!is_dense) out_.u4(key);
      out_.u4(labels_[take_until(cases, ',')] - start);
    }
  }

  void add_instruction(std::string_view mnemonic, bool is_wide) {
    const OpcodeInfo* info = std::ranges::find(kOpcodeInfos, mnemonic, &OpcodeInfo::name);
    if (info == std::end(kOpcodeInfos)) fatal("unknown mnemonic '{}'", mnemonic);
    const auto opcode = static_cast<Opcode>(info - kOpcodeInfos);
    const int64_t start = out_.size();
    out_.u1(static_cast<int>(opcode));
    const auto add_number = [&](bool two_bytes) {
      two_bytes ? out_.u2(number(word())) : out_.u1(number(word()));
    };

    using enum OperandFormat;
    switch (info->operands) {
      case kNone:
      case kImpliedLocal: break;
      case kIncrement: add_number(is_wide); [[fallthrough]];
      case kLocal:
      case kByte:
      case kArrayType: add_number(is_wide); break;
      case kShort: add_number(true); break;
      case kPoolByte: out_.u1(raw(pool_operand(opcode, word()))); break;
      case kPool: out_.index(pool_operand(opcode, word())); break;
      case kDynamicCall: out_.index(pool_operand(opcode, word())).u2(0); break;
      case kMultiArray: out_.index(pool_operand(opcode, word())).u1(number(word())); break;
      case kInterfaceCall: {
        const std::string_view method = word();
        out_.index(pool_operand(opcode, method))
            .u1(argument_slot_count(method.substr(method.find('('))) + 1)
            .u1(0);
        break;
      }
      case kBranch: out_.u2(labels_[word()] - start); break;
      case kWideBranch: out_.u4(labels_[word()] - start); break;
      case kTableSwitch:
      case kLookupSwitch: add_switch(opcode == Opcode::k_tableswitch, start); break;
      case kWide: add_instruction(word(), true); break;
    }
  }

  PoolBuilder& pool_;
  Labels& labels_;
  std::string_view rest_;
  AssembledCode code_;
  ByteWriter& out_ = code_.instructions;
  int64_t last_frame_ = -1;
};

}  // namespace cortado
