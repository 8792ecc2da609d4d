// Every kind of call: which method it reaches, and what that receives.

#include "tests/x86/template_fixture.h"

namespace cortado {
namespace {

// With a receiver, they fill the instruction's own inputs, the argument registers, and more than both.
constexpr std::string_view kParameterLists[] = {"", "DLIJ", "LFJDI", "IJFDLJIL"};

std::string parameters_of(std::string_view letters) {
  std::string text = "(";
  for (const char letter : letters) text += descriptor_of(letter);
  return text + ")";
}

// Allocates, puts the arguments into the static fields of Callee, and returns `answer`.
std::string recording_body(std::string_view letters, size_t local, int answer) {
  std::string text = "new java/lang/Object pop ";
  for (size_t i = 0; i < letters.size(); ++i) {
    text += fmt::format("{}load {} putstatic java/lang/Callee.{}:{} ",
                        "ilfda"[std::string_view("IJFDL").find(letters[i])], local,
                        operand_field(letters[i], i), descriptor_of(letters[i]));
    local += letters[i] == 'J' || letters[i] == 'D' ? 2 : 1;
  }
  return text + fmt::format("bipush {} ireturn", answer);
}

class Calls : public TemplateTest {
 protected:
  Calls() {
    static Class& cls = define_callees();
    callee = &cls;
    base = instance_of("java/lang/Callee");
    derived = instance_of("java/lang/Heir");
  }

  Class& define_callees() {
    ClassBuilder interface("java/lang/Callable");
    ClassBuilder first("java/lang/Callee");
    ClassBuilder second("java/lang/Heir", "java/lang/Callee");
    interface.flags(kAccPublic | kAccInterface | kAccAbstract);
    first.limits(2, 16).implements("java/lang/Callable");
    second.limits(2, 16);
    for (const char type : std::string_view("IJFDL")) {
      for (size_t i = 0; i < Placement::kMostOperands; ++i)
        first.field(kAccPublic | kAccStatic, operand_field(type, i) + ":" + descriptor_of(type));
    }
    for (const std::string_view letters : kParameterLists) {
      const std::string descriptor = parameters_of(letters) + "I";
      interface.method_with(kAccPublic | kAccAbstract, "call:" + descriptor);
      first.method(kAccPublic | kAccStatic, "run:" + descriptor, recording_body(letters, 0, -1));
      first.method(kAccPublic, "call:" + descriptor, recording_body(letters, 1, -2));
      second.method(kAccPublic, "call:" + descriptor, recording_body(letters, 1, -3));
    }
    define(interface.bytes());
    Class& cls = define(first.bytes());
    define(second.bytes());
    return cls;
  }

  Choices values_of(char type) {
    switch (type) {
      case 'I': return {-1, 7};
      case 'J': return {int64_t{-2}, int64_t{0x180000001}};
      case 'F': return {-2.5F, 0.0F};
      case 'D': return {0.1, -0.0};
      default: return {nullptr, instance_of("java/lang/Object")};
    }
  }

  // The operands are those of `before`, the arguments, and those of `after`, which are all references.
  void check_call(const std::string& code, std::string_view letters, const std::vector<Choices>& before,
                  const std::vector<Choices>& after, const std::function<int32_t(const Trial&)>& answer) {
    TemplateCase tested{
        code, std::string(before.size(), 'L') + std::string(letters) + std::string(after.size(), 'L') + ">I",
        before};
    for (const char letter : letters) tested.operands.push_back(values_of(letter));
    tested.operands.insert(tested.operands.end(), after.begin(), after.end());
    check(tested, [&](Trial& trial) {
      if (!before.empty() && trial.object(0) == nullptr) return trial.throws("NullPointerException");
      trial.gives(answer(trial));
      for (size_t i = 0; i < letters.size(); ++i) {
        const Field& field = *callee->find_field(Symbol::intern(operand_field(letters[i], i)));
        void* address = callee->mirror()->address_of<std::byte>(field.offset);
        EXPECT_EQ(load_value(address, field.type).bits(), trial[before.size() + i].bits())
            << "argument " << i;
        store_value(address, field.type, {});
      }
    });
  }

  void check_dispatch(const std::string& code, std::string_view letters, const Choices& receivers,
                      const std::vector<Choices>& after = {}) {
    check_call(code, letters, {receivers}, after,
               [&](const Trial& trial) { return trial.object(0) == base.raw() ? -2 : -3; });
  }

  static std::string find(const std::string& kind, const std::string& holder, const std::string& name,
                          std::string_view letters) {
    return fmt::format(
        "invokestatic java/lang/invoke/MethodHandles.publicLookup:()Ljava/lang/invoke/MethodHandles$Lookup; "
        "ldc {}.class ldc \"{} ldc \"{}I aconst_null invokestatic "
        "java/lang/invoke/MethodType.fromMethodDescriptorString:"
        "(Ljava/lang/String;Ljava/lang/ClassLoader;)Ljava/lang/invoke/MethodType; "
        "invokevirtual java/lang/invoke/MethodHandles$Lookup.find{}:"
        "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/invoke/MethodType;)Ljava/lang/invoke/MethodHandle; ",
        holder, name, parameters_of(letters), kind);
  }
  Choices member_name(const std::string& finding) {
    return {evaluate(
        finding +
        "invokevirtual java/lang/invoke/MethodHandle.internalMemberName:()Ljava/lang/invoke/MemberName;")};
  }

  Class* callee;
  Handle<Object> base;
  Handle<Object> derived;
};

int32_t static_answer(const Trial& /*trial*/) { return -1; }

TEMPLATE_TEST(Calls, Direct, kCallDirect) {
  for (const std::string_view letters : kParameterLists)
    check_call("invokestatic java/lang/Callee.run:" + parameters_of(letters) + "I", letters, {}, {},
               static_answer);
}

TEMPLATE_TEST(Calls, Dispatched, kCachedVirtual, kCallVirtual, kCachedInterface, kCallInterface) {
  for (const std::string_view letters : kParameterLists) {
    for (const std::string call : {"invokevirtual java/lang/Callee", "invokeinterface java/lang/Callable"}) {
      const std::string code = call + ".call:" + parameters_of(letters) + "I";
      check_dispatch(code, letters, {derived, nullptr});
      check_dispatch(code, letters, {base, derived, nullptr});
    }
  }
}

TEMPLATE_TEST(Calls, Getters, kCallDirect, kCachedVirtual) {
  const Handle<Object> box = evaluate("bipush -7 invokestatic java/lang/Byte.valueOf:(B)Ljava/lang/Byte;");
  for (const std::string holder : {"Byte", "Number"}) {
    check({"invokevirtual java/lang/" + holder + ".byteValue:()B", "L>I", {{box, nullptr}}},
          [](Trial& trial) {
            trial.object(0) == nullptr ? trial.throws("NullPointerException") : trial.gives(-7);
          });
  }
}

TEMPLATE_TEST(Calls, NativesAndLeaves, kCallNative, kCallLeaf) {
  const Handle<Object> array = evaluate("iconst_2 newarray 11 dup iconst_1 ldc2_w -5000000000L lastore");
  check({"invokestatic java/lang/reflect/Array.getLong:(Ljava/lang/Object;I)J", "LI>J", {{array}, {0, 1, 2}}},
        [](Trial& trial) {
          const int32_t index = trial[1].as_int();
          index == 2 ? trial.throws("ArrayIndexOutOfBoundsException")
                     : trial.gives(index * int64_t{-5'000'000'000});
        });
  const std::string get_length = "invokestatic java/lang/reflect/Array.getLength:(Ljava/lang/Object;)I";
  check({get_length, "L>I", {{array}}}, [](Trial& trial) { trial.gives(2); });
  // The leaf declines.
  check({.code = get_length, .signature = "L>I", .operands = {{base}}, .may_trap = true},
        [](Trial& trial) { trial.throws("IllegalArgumentException"); });
}

TEMPLATE_TEST(Calls, Handles, kCallWithAppendix, kInvokeBasic) {
  for (const std::string_view letters : kParameterLists) {
    const Choices handles = {evaluate(find("Static", "java/lang/Callee", "run", letters)), nullptr};
    for (const std::string name : {"invokeExact:", "invokeBasic:"})
      check_call("invokevirtual java/lang/invoke/MethodHandle." + name + parameters_of(letters) + "I",
                 letters, {handles}, {}, static_answer);
  }
}

TEMPLATE_TEST(Calls, MemberNames, kLinkToDirect, kLinkToVirtual, kLinkToInterface) {
  for (const std::string_view letters : {kParameterLists[0], kParameterLists[1], kParameterLists[2]}) {
    const auto link_to = [&](const std::string& kind, const std::string& receiver) {
      std::string parameters = parameters_of(receiver + std::string(letters));
      parameters.pop_back();
      return "invokestatic java/lang/invoke/MethodHandle.linkTo" + kind + ":" + parameters +
             "Ljava/lang/invoke/MemberName;)I";
    };
    check_call(link_to("Static", ""), letters, {},
               {member_name(find("Static", "java/lang/Callee", "run", letters))}, static_answer);
    check_dispatch(link_to("Virtual", "L"), letters, {base, derived, nullptr},
                   {member_name(find("Virtual", "java/lang/Callee", "call", letters))});
    check_dispatch(link_to("Interface", "L"), letters, {base, derived, nullptr},
                   {member_name(find("Virtual", "java/lang/Callable", "call", letters))});
  }
}

}  // namespace
}  // namespace cortado
