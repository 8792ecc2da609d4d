#include "runtime/execution/intrinsics.h"

#include <span>
#include <string_view>

#include "object/class.h"
#include "object/loader_data.h"
#include "runtime/execution/commanded_methods.h"
#include "runtime/known.h"
#include "support/flags.h"

namespace cortado {
namespace {

using enum BasicType;

struct Intrinsic {
  std::string_view name;
  std::string_view descriptor;
  Form form;
};

constexpr Intrinsic kObject[] = {
    {"getClass", "()Ljava/lang/Class;", {Op::kGetClass, kReference}},
    {"hashCode", "()I", {Op::kIdentityHash, kInt}},
};
constexpr Intrinsic kClass[] = {{"isInstance", "(Ljava/lang/Object;)Z", {Op::kIsInstance, kInt}}};
constexpr Intrinsic kSystem[] = {{"identityHashCode", "(Ljava/lang/Object;)I", {Op::kIdentityHash, kInt}}};
constexpr Intrinsic kThread[] = {{"currentThread", "()Ljava/lang/Thread;", {Op::kCurrentThread, kReference}}};
constexpr Intrinsic kMath[] = {
    {"sqrt", "(D)D", {Op::kSqrt, kDouble}}, {"abs", "(I)I", {Op::kAbs, kInt}},
    {"abs", "(J)J", {Op::kAbs, kLong}},     {"abs", "(F)F", {Op::kAbs, kFloat}},
    {"abs", "(D)D", {Op::kAbs, kDouble}},   {"min", "(II)I", {Op::kMin, kInt}},
    {"min", "(JJ)J", {Op::kMin, kLong}},    {"max", "(II)I", {Op::kMax, kInt}},
    {"max", "(JJ)J", {Op::kMax, kLong}},    {"fma", "(FFF)F", {Op::kFma, kFloat}},
    {"fma", "(DDD)D", {Op::kFma, kDouble}}, {"multiplyHigh", "(JJ)J", {Op::kMultiplyHigh, kLong}},
};
constexpr Intrinsic kIntegers[] = {
    {"bitCount", "(I)I", {Op::kBitCount, kInt}},
    {"bitCount", "(J)I", {Op::kBitCount, kLong}},
    {"numberOfLeadingZeros", "(I)I", {Op::kLeadingZeros, kInt}},
    {"numberOfLeadingZeros", "(J)I", {Op::kLeadingZeros, kLong}},
    {"numberOfTrailingZeros", "(I)I", {Op::kTrailingZeros, kInt}},
    {"numberOfTrailingZeros", "(J)I", {Op::kTrailingZeros, kLong}},
    {"reverseBytes", "(I)I", {Op::kReverseBytes, kInt}},
    {"reverseBytes", "(J)J", {Op::kReverseBytes, kLong}},
    {"rotateLeft", "(II)I", {Op::kRotateLeft, kInt}},
    {"rotateLeft", "(JI)J", {Op::kRotateLeft, kLong}},
    {"rotateRight", "(II)I", {Op::kRotateRight, kInt}},
    {"rotateRight", "(JI)J", {Op::kRotateRight, kLong}},
};
// A slot holds raw bits, so these only move them; the upper half of a float's slot is undefined.
constexpr Intrinsic kFloats[] = {
    {"floatToRawIntBits", "(F)I", {Op::kFromLong, kInt}},
    {"intBitsToFloat", "(I)F", {Op::kMove, kFloat}},
    {"doubleToRawLongBits", "(D)J", {Op::kMove, kLong}},
    {"longBitsToDouble", "(J)D", {Op::kMove, kDouble}},
};
constexpr Intrinsic kUnsafe[] = {
    {"allocateInstance", "(Ljava/lang/Class;)Ljava/lang/Object;", {Op::kAllocateInstance, kReference}},
    {"loadFence", "()V", {Op::kFence}},
    {"storeFence", "()V", {Op::kFence}},
    {"fullFence", "()V", {Op::kFence, kVoid, 0, Form::kVolatile}},
};

constexpr std::pair<std::string_view, std::span<const Intrinsic>> kByClass[] = {
    {"java/lang/Object", kObject},
    {"java/lang/Class", kClass},
    {"java/lang/System", kSystem},
    {"java/lang/Thread", kThread},
    {"java/lang/Math", kMath},
    {"java/lang/StrictMath", kMath},
    {"java/lang/Integer", kIntegers},
    {"java/lang/Long", kIntegers},
    {"java/lang/Float", kFloats},
    {"java/lang/Double", kFloats},
    {"jdk/internal/misc/Unsafe", kUnsafe},
};

bool processor_has(Op op) {
  switch (op) {
    case Op::kFma: return flags().UseAVX >= 2 && __builtin_cpu_supports("fma") != 0;
    case Op::kBitCount: return flags().UseAVX >= 2 && __builtin_cpu_supports("popcnt") != 0;
    case Op::kLeadingZeros:
    case Op::kTrailingZeros:
      return flags().UseAVX >= 2 && __builtin_cpu_supports("bmi2") != 0;  // No processor has it without them.
    default: return true;
  }
}

bool consume(std::string_view& text, std::string_view prefix) {
  const bool matches = text.starts_with(prefix);
  if (matches) text.remove_prefix(prefix.size());
  return matches;
}

// Unsafe's accessors are named operation, type, ordering: getIntVolatile, weakCompareAndSetLongPlain.
std::optional<Form> unsafe_access(const Method& method) {
  struct Operation {
    std::string_view prefix;
    Op op;
    uint16_t argument_count;
  };
  constexpr Operation kOperations[] = {
      {"getAndAdd", Op::kUnsafeGetAndAdd, 4},
      {"get", Op::kUnsafeGet, 3},
      {"put", Op::kUnsafePut, 4},
      {"compareAndSet", Op::kUnsafeCompareAndSet, 5},
      {"weakCompareAndSet", Op::kUnsafeCompareAndSet, 5},
      {"compareAndExchange", Op::kUnsafeCompareAndExchange, 5},
  };
  constexpr std::string_view kTypeNames[] = {"Boolean", "Char", "Float", "Double",   "Byte",
                                             "Short",   "Int",  "Long",  "Reference"};
  if (!method.descriptor.view().starts_with("(Ljava/lang/Object;J")) return std::nullopt;
  for (const auto& [prefix, op, argument_count] : kOperations) {
    std::string_view rest = method.name.view();
    if (method.argument_count != argument_count || !consume(rest, prefix)) continue;
    for (size_t i = 0; i < std::size(kTypeNames); ++i) {
      const auto type = static_cast<BasicType>(i);
      const bool is_atomic = op != Op::kUnsafeGet && op != Op::kUnsafePut;
      if (is_atomic && type != kInt && type != kLong && type != kReference) continue;
      // Only a volatile store needs more order than x86 gives every access.
      if (consume(rest, kTypeNames[i]))
        return Form{op, type, 0, rest == "Volatile" ? uint8_t{Form::kVolatile} : uint8_t{0}};
    }
  }
  return std::nullopt;
}

std::optional<Form> library_form(const Method& method) {
  const std::string_view holder = method.holder->name.view();
  if (holder == "java/lang/ref/Reference" && method.name.view() == "reachabilityFence")
    return Form{Op::kKeepAlive};
  // Finalisation depends on this one.
  if (method.holder->super == nullptr && method.name.view() == "<init>") return Form{Op::kInitObject};
  if (!flags().UseIntrinsics) return std::nullopt;
  for (const auto& [name, intrinsics] : kByClass) {
    if (name != holder) continue;
    for (const Intrinsic& each : intrinsics) {
      if (each.name == method.name.view() && each.descriptor == method.descriptor.view() &&
          processor_has(each.form.op)) {
        return each.form;
      }
    }
    if (intrinsics.data() == kUnsafe) return unsafe_access(method);
  }
  return std::nullopt;
}

// Only a method that does nothing can be left uncalled.
bool is_blackhole(const Method& method) {
  const Code* code = method.info->code;
  return code != nullptr && code->bytes.size() == 1 && method.flags.is_static() &&
         !method.flags.is_synchronized() &&
         compile_commands().applies(CompileCommand::kBlackhole, name_for_commands(method));
}

Instruction handle_intrinsic(const Method& method) {
  static constinit KnownClass method_handle{"java/lang/invoke/MethodHandle"};
  static constinit KnownClass lambda_form{"java/lang/invoke/LambdaForm"};
  static constinit KnownField<Object> form{method_handle, "form"};
  static constinit KnownField<Object> vmentry{lambda_form, "vmentry"};

  Instruction instruction{.form = {Op::kLinkToDirect, computational_type(method.return_type)}};
  switch (method.handle_intrinsic) {
    case HandleIntrinsic::kInvokeBasic:
      instruction.form.op = Op::kInvokeBasic;
      instruction.detail = static_cast<uint32_t>(form.offset());
      instruction.cache = static_cast<uint32_t>(vmentry.offset());
      break;
    case HandleIntrinsic::kLinkToVirtual: instruction.form.op = Op::kLinkToVirtual; break;
    case HandleIntrinsic::kLinkToInterface: instruction.form.op = Op::kLinkToInterface; break;
    default: break;
  }
  if (method.handle_intrinsic != HandleIntrinsic::kLinkToStatic) instruction.form.flags = Form::kReceiver;
  return instruction;
}

}  // namespace

std::optional<Instruction> intrinsic_for(const Method& method) {
  if (method.handle_intrinsic != HandleIntrinsic::kNone) return handle_intrinsic(method);
  if (is_blackhole(method)) return Instruction{.form = {Op::kKeepAlive}};
  if (!method.holder->loader->is_boot()) return std::nullopt;
  std::optional<Form> form = library_form(method);
  if (!form) return std::nullopt;
  if (!method.flags.is_static()) form->flags |= Form::kReceiver;
  return Instruction{.form = *form};
}

}  // namespace cortado
