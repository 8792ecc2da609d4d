// Moves, switches, returns, exceptions, unlinked sites and probes.

#include "classfile/opcodes.h"
#include "runtime/execution/probed_methods.h"
#include "tests/x86/template_fixture.h"

namespace cortado {
namespace {

class Control : public TemplateTest {
 protected:
  Choices references() { return {nullptr, instance_of("java/lang/Object"), instance_of("java/lang/Error")}; }

  // The code gives the key's position among `keys`, or -1.
  void check_switch(const std::string& opcode, const std::vector<int32_t>& keys) {
    std::string cases;
    std::string bodies;
    Choices tried = choices<int32_t>();
    for (size_t i = 0; i < keys.size(); ++i) {
      cases += fmt::format("{}{}=case{}", i > 0 ? "," : "", keys[i], i);
      bodies += fmt::format(" case{0}: bipush {0} goto join", i);
      for (const int step : {-1, 0, 1}) tried.emplace_back(wrapped<int32_t>(__int128{keys[i]} + step));
    }
    check({opcode + " other " + cases + bodies + " other: iconst_m1 join:", "I>I", {tried}},
          [&](Trial& trial) {
            const auto found = std::ranges::find(keys, trial[0].as_int());
            trial.gives(found != keys.end() ? static_cast<int32_t>(found - keys.begin()) : -1);
          });
  }
};

void gives_operand(Trial& trial) { trial.gives(trial.operand(0)); }

TEMPLATE_TEST(Control, Moves, kMove, kLoadRoot) {
  check({"", "I>I", {choices<int32_t>()}}, gives_operand);
  check({"", "J>J", {choices<int64_t>()}}, gives_operand);
  check({"", "F>F", {choices<float>()}}, gives_operand);
  check({"", "D>D", {choices<double>()}}, gives_operand);
  check({"", "L>L", {references()}}, gives_operand);
  check({"ldc java/lang/Error.class", ">L", {}},
        [&](Trial& trial) { trial.gives(Handle<Object>(initialized_class("java/lang/Error").mirror_cell)); });
}

TEMPLATE_TEST(Control, ReferenceBranches, kBranch) {
  const Choices values = references();
  const std::string rest = " yes iconst_0 goto join yes: iconst_1 join:";
  for (const bool if_equal : {false, true}) {
    check({(if_equal ? "if_acmpeq" : "if_acmpne") + rest, "LL>I", {values, values}},
          [&](Trial& trial) { trial.gives((trial.object(0) == trial.object(1)) == if_equal); });
    check({(if_equal ? "ifnull" : "ifnonnull") + rest, "L>I", {values}},
          [&](Trial& trial) { trial.gives((trial.object(0) == nullptr) == if_equal); });
  }
}

TEMPLATE_TEST(Control, Loops, kBranch) {
  check({"istore 121 istore 120 top: iinc 120 7 iinc 121 -1 iload 121 ifle out goto top out: iload 120",
         "II>I",
         {choices<int32_t>(), {1, 2, 9}}},
        [](Trial& trial) {
          trial.gives(wrapped<int32_t>(__int128{trial[0].as_int()} + 7 * trial[1].as_int()));
        });
}

TEMPLATE_TEST(Control, Switches, kTableSwitch, kLookupSwitch) {
  check_switch("tableswitch", {0, 1});
  check_switch("tableswitch", {-2, -1, 0, 1, 2});
  check_switch("tableswitch", {INT32_MAX - 3, INT32_MAX - 2, INT32_MAX - 1, INT32_MAX});
  check_switch("tableswitch", {INT32_MIN, INT32_MIN + 1, INT32_MIN + 2, INT32_MIN + 3});
  check_switch("lookupswitch", {-7});
  check_switch("lookupswitch", {INT32_MIN, -100, -1, 0, 33, 64, 1000, 0x18000, INT32_MAX});
}

TEMPLATE_TEST(Control, Returns, kReturn) {
  const auto check_int = [&](char type, int32_t (*narrowed)(int32_t)) {
    check({.code = "ireturn", .signature = "I>I", .operands = {choices<int32_t>()}, .returns = type},
          [&](Trial& trial) { trial.gives(narrowed(trial[0].as_int())); });
  };
  check_int('Z', [](int32_t a) { return a & 1; });
  check_int('B', [](int32_t a) { return ((a & 0xff) ^ 0x80) - 0x80; });
  check_int('S', [](int32_t a) { return ((a & 0xffff) ^ 0x8000) - 0x8000; });
  check_int('C', [](int32_t a) { return a & 0xffff; });
  check_int('I', [](int32_t a) { return a; });
  check({.code = "lreturn", .signature = "J>J", .operands = {choices<int64_t>()}, .returns = 'J'},
        gives_operand);
  check({.code = "freturn", .signature = "F>F", .operands = {choices<float>()}, .returns = 'F'},
        gives_operand);
  check({.code = "dreturn", .signature = "D>D", .operands = {choices<double>()}, .returns = 'D'},
        gives_operand);
  check({.code = "areturn", .signature = "L>L", .operands = {references()}, .returns = 'L'}, gives_operand);
}

TEMPLATE_TEST(Control, Exceptions, kThrow, kCatch, kDiv) {
  const Choices errors = {instance_of("java/lang/Error"), instance_of("java/lang/LinkageError")};
  check({"athrow", "L>V", {{nullptr, errors[0]}}}, [](Trial& trial) {
    trial.object(0) == nullptr ? trial.throws("NullPointerException") : trial.rethrows(trial.operand(0));
  });
  check({"try: athrow catch: .catch try catch catch java/lang/LinkageError", "L>L", {errors}},
        [&](Trial& trial) {
          trial[0].bits() == errors[0].read().bits() ? trial.rethrows(errors[0]) : trial.gives(errors[1]);
        });
  check({"ldiv", "JJ>J", {choices<int64_t>(), {int64_t{0}, int64_t{1}}}}, [](Trial& trial) {
    trial[1].bits() == 0 ? trial.throws("ArithmeticException") : gives_operand(trial);
  });
}

TEMPLATE_TEST(Control, SitesThatStayUnlinked, kUnlinked, kUnlinkedCast) {
  check_placements({.code = "putstatic Missing.x:I", .signature = "I>V", .operands = {{1}}, .may_trap = true},
                   [](Trial& trial) { trial.throws("NoClassDefFoundError"); });
  check({"checkcast Missing", "L>L", {{nullptr}}}, gives_operand);
  check({"instanceof Missing", "L>I", {{nullptr}}}, [](Trial& trial) { trial.gives(0); });
}

// Probes the methods under trial for as long as it lives.
class TrialProbes final : MethodCounter, MethodStepper {
 public:
  explicit TrialProbes(Thread& thread) : thread_(thread) {
    method_counter = this;
    method_stepper = this;
    thread.pair_counts = thread.last_pair_row = pairs_.data();
  }
  ~TrialProbes() {
    method_counter = nullptr;
    method_stepper = nullptr;
    thread_.pair_counts = thread_.last_pair_row = nullptr;
  }

  uint64_t& pair(Opcode first, Opcode second) {
    return pairs_[static_cast<size_t>(first) * kOpcodeCount + static_cast<size_t>(second)];
  }

  std::atomic<uint64_t> calls{0};
  std::vector<int64_t> stack_at_subtraction;

 private:
  bool counts(const Method& method) const override {
    return method.holder->name.view().starts_with("java/lang/invoke/Trial");
  }
  bool steps(const Method& method) const override { return counts(method); }
  std::atomic<uint64_t>& calls_of(const Method& /*method*/) override { return calls; }
  bool is_listening() const override { return true; }
  void on_step(Thread& /*thread*/, const SteppedFrame& frame) override {
    if (static_cast<Opcode>(frame.method.info->code->bytes[raw(frame.bci)]) != Opcode::k_lsub) return;
    for (const TypedValue& entry : frame.stack) stack_at_subtraction.push_back(entry.value.as_long());
  }

  Thread& thread_;
  std::vector<uint64_t> pairs_ = std::vector<uint64_t>(kOpcodeCount * kOpcodeCount);
};

TEMPLATE_TEST(Control, Probes, kCountBytecode, kCountCall, kStep) {
  TrialProbes probes(thread);
  check_placements({"lsub lneg", "JJ>J", {choices<int64_t>(), choices<int64_t>()}}, [&](Trial& trial) {
    trial.gives(wrapped<int64_t>(__int128{trial[1].as_long()} - trial[0].as_long()));
    EXPECT_EQ(probes.calls.exchange(0), 1U);
    EXPECT_EQ(std::exchange(probes.pair(Opcode::k_lsub, Opcode::k_lneg), 0), 1U);
    EXPECT_EQ(std::exchange(probes.stack_at_subtraction, {}),
              (std::vector{trial[0].as_long(), trial[1].as_long()}));
  });
}

}  // namespace
}  // namespace cortado
